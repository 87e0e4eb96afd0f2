<?xml version="1.0" encoding="UTF-8"?>
<!-- Each test here has the opposite result in BehaviorTree.CPP. -->
<root BTCPP_format="4">
  <Keys>
    <Key name="low" type="int" default="1"/>
    <Key name="armed" type="bool" default="true"/>
    <!-- and 0.2 more is not quite 0.3 -->
    <Key name="heat" type="float" default="0.1"/>
    <Key name="word" type="name"/>
  </Keys>
  <BehaviorTree ID="Main">
    <Sequence>
      <Script code="word = &quot;a\tb&quot;"/>
      <!-- A chain -->
      <IfThenElse>
        <If condition="low &lt; 2 == armed"/>
        <Say text="chain"/>
        <Say text="wrong"/>
      </IfThenElse>
      <IfThenElse>
        <If condition="word == 'a\tb'"/>
        <Say text="escape"/>
        <Say text="wrong"/>
      </IfThenElse>
      <IfThenElse>
        <If condition="heat + 0.2 != 0.3"/>
        <Say text="float"/>
        <Say text="wrong"/>
      </IfThenElse>
    </Sequence>
  </BehaviorTree>
</root>
