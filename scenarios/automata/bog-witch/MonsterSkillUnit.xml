<?xml version="1.0" encoding="utf-8"?>
<MonsterSkillUnit>
  <SkillUnit Number="1" Name="Curse" TargetType="1" ScopeType="*" ScopeValue="0" Slot1="1" Slot2="2" />
  <SkillUnit Number="2" Name="Spit" TargetType="1" ScopeType="1" ScopeValue="5" Slot1="1" Slot2="3" />
  <SkillUnit Number="3" Name="Wail" TargetType="1" ScopeType="0" ScopeValue="4" Slot1="1" Slot2="4" Slot3="5" />
  <SkillUnit Number="4" Name="Raise" TargetType="2" ScopeType="*" ScopeValue="0" Slot1="6" />
  <SkillUnit Number="5" Name="Mend" TargetType="2" ScopeType="*" ScopeValue="0" Slot1="7" />
</MonsterSkillUnit>
