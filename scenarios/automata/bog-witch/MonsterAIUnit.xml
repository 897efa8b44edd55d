<?xml version="1.0" encoding="utf-8"?>
<MonsterAIUnit>
  <Unit Number="1" Name="Witch 1" DelayTime="200" Automata="1" ElementNormal="1" ElementMove="2" ElementAttack="5" ElementHeal="*" ElementAvoid="11" ElementHelp="*" ElementSpecial="10" ElementEvent="14" />
  <Unit Number="2" Name="Witch 2" DelayTime="200" Automata="2" ElementNormal="1" ElementMove="2" ElementAttack="5" ElementHeal="*" ElementAvoid="*" ElementHelp="12" ElementSpecial="13" ElementEvent="15" />
  <Unit Number="3" Name="Witch 3" DelayTime="200" Automata="3" ElementNormal="1" ElementMove="2" ElementAttack="6" ElementHeal="*" ElementAvoid="*" ElementHelp="*" ElementSpecial="*" ElementEvent="*" />
  <Unit Number="4" Name="Crone" DelayTime="200" Automata="4" ElementNormal="1" ElementMove="3" ElementAttack="4" ElementHeal="7" ElementAvoid="8" ElementHelp="9" ElementSpecial="*" ElementEvent="*" />
  <Unit Number="5" Name="Toad" DelayTime="1400" Automata="3" ElementNormal="1" ElementMove="3" ElementAttack="4" ElementHeal="*" ElementAvoid="*" ElementHelp="*" ElementSpecial="*" ElementEvent="*" />
  <Unit Number="6" Name="Berserk" DelayTime="200" Automata="3" ElementNormal="1" ElementMove="2" ElementAttack="4" ElementHeal="*" ElementAvoid="*" ElementHelp="*" ElementSpecial="*" ElementEvent="*" />
  <Unit Number="7" Name="Leech" DelayTime="800" Automata="3" ElementNormal="1" ElementMove="2" ElementAttack="4" ElementHeal="*" ElementAvoid="*" ElementHelp="*" ElementSpecial="*" ElementEvent="*" />
</MonsterAIUnit>
