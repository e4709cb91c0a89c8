<gameSystem id="moor" name="Moor Wars" revision="1" battleScribeVersion="2.03">
  <costTypes><costType id="points" name="pts"/></costTypes>
  <forceEntries><forceEntry id="host" name="Host"/></forceEntries>
</gameSystem>
