<?xml version="1.0" encoding="utf-8"?>
<MonsterSkillElement>
  <SkillElement Number="1" Name="Hit" Type="20" SuccessRate="100" ContinuanceTime="0" IncAndDecType="*" IncAndDecValue="*" NullifiedMagic="*" />
  <SkillElement Number="2" Name="Rot armour" Type="5" SuccessRate="40" ContinuanceTime="6" IncAndDecType="2" IncAndDecValue="50" NullifiedMagic="*" />
  <SkillElement Number="3" Name="Poison" Type="19" SuccessRate="50" ContinuanceTime="0" IncAndDecType="*" IncAndDecValue="6" NullifiedMagic="*" />
  <SkillElement Number="4" Name="Knock back" Type="9" SuccessRate="60" ContinuanceTime="0" IncAndDecType="*" IncAndDecValue="2" NullifiedMagic="*" />
  <SkillElement Number="5" Name="Stun" Type="0" SuccessRate="25" ContinuanceTime="1" IncAndDecType="*" IncAndDecValue="*" NullifiedMagic="*" />
  <SkillElement Number="6" Name="Revive" Type="8" SuccessRate="100" ContinuanceTime="0" IncAndDecType="*" IncAndDecValue="3" NullifiedMagic="*" />
  <SkillElement Number="7" Name="Heal" Type="2" SuccessRate="100" ContinuanceTime="0" IncAndDecType="11" IncAndDecValue="250" NullifiedMagic="*" />
</MonsterSkillElement>
