<gameSystem id="moor" name="Moor Wars" revision="1" battleScribeVersion="2.03">
  <costTypes><costType id="p" name="pts"/></costTypes>
  <profileTypes>
    <profileType id="t" name="Unit">
      <characteristicTypes>
        <characteristicType id="m" name="Melee"/>
        <characteristicType id="n" name="Nerve"/>
      </characteristicTypes>
    </profileType>
  </profileTypes>
</gameSystem>
