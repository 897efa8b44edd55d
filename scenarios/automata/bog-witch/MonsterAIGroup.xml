<?xml version="1.0" encoding="utf-8"?>
<MonsterAIGroup>
  <Group Number="1" Guid="0" Monster="900" Rank="0" StartAI="1" AI1="2" AI2="3" AI3="3" CreateType="0" Map="0" X="28" Y="15" Dir="*" RegenType="*" />
  <Group Number="1" Guid="1" Monster="901" Rank="*" StartAI="4" AI1="4" AI2="6" AI3="6" CreateType="0" Map="0" X="29" Y="13" Dir="*" RegenType="*" />
  <Group Number="1" Guid="2" Monster="901" Rank="*" StartAI="4" AI1="4" AI2="6" AI3="6" CreateType="0" Map="0" X="29" Y="17" Dir="*" RegenType="*" />
  <Group Number="1" Guid="3" Monster="902" Rank="*" StartAI="5" AI1="5" AI2="6" AI3="6" CreateType="0" Map="0" X="25" Y="13" Dir="*" RegenType="1" />
  <Group Number="1" Guid="4" Monster="902" Rank="*" StartAI="5" AI1="5" AI2="6" AI3="6" CreateType="0" Map="0" X="25" Y="17" Dir="*" RegenType="1" />
</MonsterAIGroup>
