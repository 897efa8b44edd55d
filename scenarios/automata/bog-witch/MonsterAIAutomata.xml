<?xml version="1.0" encoding="utf-8"?>
<MonsterAIAutomata>
  <!-- The witch at her pool -->
  <Automata Number="1" Description="Wounded" Priority="0" CurrentState="0" NextState="6" TransitionType="5" TransitionRate="100" TransitionValueType="*" TransitionValue="60" DelayTime="400" />
  <Automata Number="1" Description="Strike" Priority="1" CurrentState="0" NextState="2" TransitionType="1" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="1200" />
  <Automata Number="1" Description="Close in" Priority="2" CurrentState="0" NextState="1" TransitionType="2" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="1" Description="Nobody near" Priority="3" CurrentState="0" NextState="0" TransitionType="0" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="600" />
  <Automata Number="1" Description="Wounded" Priority="0" CurrentState="1" NextState="6" TransitionType="5" TransitionRate="100" TransitionValueType="*" TransitionValue="60" DelayTime="400" />
  <Automata Number="1" Description="Strike" Priority="1" CurrentState="1" NextState="2" TransitionType="1" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="1200" />
  <Automata Number="1" Description="Close in" Priority="2" CurrentState="1" NextState="1" TransitionType="2" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="1" Description="Nobody near" Priority="3" CurrentState="1" NextState="0" TransitionType="0" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="600" />
  <Automata Number="1" Description="Wounded" Priority="0" CurrentState="2" NextState="6" TransitionType="5" TransitionRate="100" TransitionValueType="*" TransitionValue="60" DelayTime="400" />
  <Automata Number="1" Description="Strike" Priority="1" CurrentState="2" NextState="2" TransitionType="1" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="1200" />
  <Automata Number="1" Description="Close in" Priority="2" CurrentState="2" NextState="1" TransitionType="2" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="1" Description="Nobody near" Priority="3" CurrentState="2" NextState="0" TransitionType="0" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="600" />
  <Automata Number="1" Description="Vanish" Priority="0" CurrentState="6" NextState="4" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="1" Description="Second phase" Priority="0" CurrentState="4" NextState="7" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <!-- The witch on the island -->
  <Automata Number="2" Description="Desperate" Priority="0" CurrentState="0" NextState="6" TransitionType="5" TransitionRate="100" TransitionValueType="*" TransitionValue="25" DelayTime="400" />
  <Automata Number="2" Description="Raise a toad" Priority="1" CurrentState="0" NextState="5" TransitionType="10" TransitionRate="15" TransitionValueType="*" TransitionValue="*" DelayTime="2500" />
  <Automata Number="2" Description="Strike" Priority="2" CurrentState="0" NextState="2" TransitionType="1" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="1200" />
  <Automata Number="2" Description="Close in" Priority="3" CurrentState="0" NextState="1" TransitionType="2" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="2" Description="Nobody near" Priority="4" CurrentState="0" NextState="0" TransitionType="0" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="600" />
  <Automata Number="2" Description="Desperate" Priority="0" CurrentState="1" NextState="6" TransitionType="5" TransitionRate="100" TransitionValueType="*" TransitionValue="25" DelayTime="400" />
  <Automata Number="2" Description="Raise a toad" Priority="1" CurrentState="1" NextState="5" TransitionType="10" TransitionRate="15" TransitionValueType="*" TransitionValue="*" DelayTime="2500" />
  <Automata Number="2" Description="Strike" Priority="2" CurrentState="1" NextState="2" TransitionType="1" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="1200" />
  <Automata Number="2" Description="Close in" Priority="3" CurrentState="1" NextState="1" TransitionType="2" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="2" Description="Nobody near" Priority="4" CurrentState="1" NextState="0" TransitionType="0" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="600" />
  <Automata Number="2" Description="Desperate" Priority="0" CurrentState="2" NextState="6" TransitionType="5" TransitionRate="100" TransitionValueType="*" TransitionValue="25" DelayTime="400" />
  <Automata Number="2" Description="Raise a toad" Priority="1" CurrentState="2" NextState="5" TransitionType="10" TransitionRate="15" TransitionValueType="*" TransitionValue="*" DelayTime="2500" />
  <Automata Number="2" Description="Strike" Priority="2" CurrentState="2" NextState="2" TransitionType="1" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="1200" />
  <Automata Number="2" Description="Close in" Priority="3" CurrentState="2" NextState="1" TransitionType="2" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="2" Description="Nobody near" Priority="4" CurrentState="2" NextState="0" TransitionType="0" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="600" />
  <Automata Number="2" Description="Carry on" Priority="0" CurrentState="5" NextState="0" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="2" Description="Third phase" Priority="0" CurrentState="6" NextState="7" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="2" Description="Settle" Priority="0" CurrentState="7" NextState="0" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <!-- Anything that just fights -->
  <Automata Number="3" Description="Strike" Priority="0" CurrentState="0" NextState="2" TransitionType="1" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="1000" />
  <Automata Number="3" Description="Close in" Priority="1" CurrentState="0" NextState="1" TransitionType="2" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="3" Description="Nobody near" Priority="2" CurrentState="0" NextState="1" TransitionType="0" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="600" />
  <Automata Number="3" Description="Strike" Priority="0" CurrentState="1" NextState="2" TransitionType="1" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="1000" />
  <Automata Number="3" Description="Close in" Priority="1" CurrentState="1" NextState="1" TransitionType="2" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="3" Description="Nobody near" Priority="2" CurrentState="1" NextState="1" TransitionType="0" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="600" />
  <Automata Number="3" Description="Strike" Priority="0" CurrentState="2" NextState="2" TransitionType="1" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="1000" />
  <Automata Number="3" Description="Close in" Priority="1" CurrentState="2" NextState="1" TransitionType="2" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="400" />
  <Automata Number="3" Description="Nobody near" Priority="2" CurrentState="2" NextState="1" TransitionType="0" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="600" />
  <Automata Number="3" Description="Rage" Priority="0" CurrentState="3" NextState="1" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="200" />
  <Automata Number="3" Description="Rage" Priority="0" CurrentState="4" NextState="1" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="200" />
  <Automata Number="3" Description="Rage" Priority="0" CurrentState="5" NextState="1" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="200" />
  <Automata Number="3" Description="Rage" Priority="0" CurrentState="6" NextState="1" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="200" />
  <Automata Number="3" Description="Rage" Priority="0" CurrentState="7" NextState="1" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="200" />
  <!-- A crone -->
  <Automata Number="4" Description="Mend the coven" Priority="0" CurrentState="0" NextState="3" TransitionType="11" TransitionRate="60" TransitionValueType="*" TransitionValue="70" DelayTime="2500" />
  <Automata Number="4" Description="Mend anyone" Priority="1" CurrentState="0" NextState="5" TransitionType="12" TransitionRate="30" TransitionValueType="*" TransitionValue="90" DelayTime="2500" />
  <Automata Number="4" Description="Shy from a bully" Priority="2" CurrentState="0" NextState="4" TransitionType="7" TransitionRate="50" TransitionValueType="*" TransitionValue="1010" DelayTime="1200" />
  <Automata Number="4" Description="Nearly dead" Priority="3" CurrentState="0" NextState="4" TransitionType="4" TransitionRate="50" TransitionValueType="*" TransitionValue="300" DelayTime="1200" />
  <Automata Number="4" Description="Hex" Priority="4" CurrentState="0" NextState="2" TransitionType="1" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="1500" />
  <Automata Number="4" Description="Keep up" Priority="5" CurrentState="0" NextState="1" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="800" />
  <Automata Number="4" Description="Think again" Priority="0" CurrentState="1" NextState="0" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="200" />
  <Automata Number="4" Description="Think again" Priority="0" CurrentState="2" NextState="0" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="200" />
  <Automata Number="4" Description="Think again" Priority="0" CurrentState="3" NextState="0" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="200" />
  <Automata Number="4" Description="Think again" Priority="0" CurrentState="4" NextState="0" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="200" />
  <Automata Number="4" Description="Think again" Priority="0" CurrentState="5" NextState="0" TransitionType="6" TransitionRate="100" TransitionValueType="*" TransitionValue="*" DelayTime="200" />
</MonsterAIAutomata>
