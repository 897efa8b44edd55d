<?xml version="1.0" encoding="utf-8"?>
<Monster>
  <Info Index="900" Name="Bog Witch" Level="90" HP="16000" DamageMin="150" DamageMax="210" Defense="40" AttackRate="450" DefenseRate="80" MoveRange="2" AttackRange="3" MoveSpeed="500" RegenTime="60" />
  <Info Index="901" Name="Crone" Level="60" HP="1500" DamageMin="80" DamageMax="120" Defense="10" AttackRate="320" DefenseRate="40" MoveRange="2" AttackRange="4" MoveSpeed="500" RegenTime="30" />
  <Info Index="902" Name="Toad" Level="55" HP="1300" DamageMin="90" DamageMax="130" Defense="30" AttackRate="300" DefenseRate="30" MoveRange="3" AttackRange="1" MoveSpeed="400" RegenTime="30" />
  <Info Index="903" Name="Leech" Level="40" HP="400" DamageMin="70" DamageMax="100" Defense="0" AttackRate="300" DefenseRate="20" MoveRange="5" AttackRange="1" MoveSpeed="300" RegenTime="30" />
</Monster>
