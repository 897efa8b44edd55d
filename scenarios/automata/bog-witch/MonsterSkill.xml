<?xml version="1.0" encoding="utf-8"?>
<MonsterSkill>
  <Skill Monster="900" Name="Bog Witch" Type1="0" Unit1="1" Type2="1" Unit2="2" Type3="2" Unit3="3" Type4="30" Unit4="4" />
  <Skill Monster="901" Name="Crone" Type1="21" Unit1="5" />
</MonsterSkill>
