<?xml version="1.0" encoding="utf-8"?>
<MonsterAIElement>
  <Element Number="1" Name="Idle" Class="0" Type="1" SuccessRate="100" DelayTime="0" TargetType="*" X="*" Y="*" />
  <Element Number="2" Name="Chase or patrol" Class="1" Type="11" SuccessRate="100" DelayTime="0" TargetType="*" X="*" Y="*" />
  <Element Number="3" Name="Keep near the witch" Class="1" Type="13" SuccessRate="100" DelayTime="0" TargetType="*" X="*" Y="*" />
  <Element Number="4" Name="Attack" Class="2" Type="21" SuccessRate="100" DelayTime="0" TargetType="*" X="*" Y="*" />
  <Element Number="5" Name="Curse or spit" Class="2" Type="67" SuccessRate="100" DelayTime="0" TargetType="65" X="100" Y="0" />
  <Element Number="6" Name="Wail, curse or spit" Class="2" Type="67" SuccessRate="100" DelayTime="0" TargetType="40" X="50" Y="100" />
  <Element Number="7" Name="Heal the group" Class="3" Type="32" SuccessRate="100" DelayTime="0" TargetType="*" X="*" Y="*" />
  <Element Number="8" Name="Flee" Class="4" Type="41" SuccessRate="85" DelayTime="0" TargetType="*" X="*" Y="*" />
  <Element Number="9" Name="Heal an ally" Class="5" Type="51" SuccessRate="100" DelayTime="0" TargetType="*" X="*" Y="*" />
  <Element Number="10" Name="Three seconds of immunity" Class="6" Type="64" SuccessRate="100" DelayTime="0" TargetType="*" X="3" Y="3" />
  <Element Number="11" Name="To the island" Class="6" Type="66" SuccessRate="100" DelayTime="0" TargetType="*" X="40" Y="12" />
  <Element Number="12" Name="Raise a member" Class="6" Type="62" SuccessRate="100" DelayTime="0" TargetType="*" X="*" Y="*" />
  <Element Number="13" Name="Call the leeches" Class="6" Type="65" SuccessRate="100" DelayTime="0" TargetType="*" X="*" Y="*" />
  <Element Number="14" Name="Group to AI1" Class="7" Type="68" SuccessRate="100" DelayTime="0" TargetType="1" X="1" Y="*" />
  <Element Number="15" Name="Group to AI2" Class="7" Type="68" SuccessRate="100" DelayTime="0" TargetType="1" X="2" Y="*" />
</MonsterAIElement>
