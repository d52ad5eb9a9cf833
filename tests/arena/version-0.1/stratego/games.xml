<?xml version="1.0" encoding="UTF-8"?>
<stratego>
 <game type="duell">
  <field content="AAAMBAAAAEEAABAAAAAAKCALAAAAAAAAAAAADAADAA__AA__AAAA__AA__AAPAAAAAAAPWAAAAAAXOAANAQAAAAAAAYNAAQAAAAA"/>
  <move id="1" source="K4" target="K7"/>
  <move id="2" source="I7" target="I1"/>
  <move id="3" source="K1" target="I1"/>
  <move id="4" source="K7" target="K6"/>
  <move id="5" source="A2" target="B2"/>
  <move id="6" source="A7" target="E7"/>
  <move id="7" source="B2" target="C2"/>
  <move id="8" source="K6" target="K5"/>
  <move id="9" source="C2" target="C3"/>
  <move id="10" source="E7" target="E1"/>
  <move id="11" source="C3" target="C4"/>
  <move id="12" source="K5" target="K4"/>
  <move id="13" source="C4" target="B4"/>
  <move id="14" source="K4" target="I4"/>
  <move id="15" source="B4" target="B5"/>
  <move id="16" source="I4" target="I3"/>
  <move id="17" source="B5" target="B6"/>
  <move id="18" source="I3" target="H3"/>
  <move id="19" source="B6" target="B7"/>
  <move id="20" source="G8" target="F8"/>
  <move id="21" source="B7" target="B8"/>
  <move id="22" source="F8" target="F7"/>
  <move id="23" source="B8" target="B9"/>
  <move id="24" source="C9" target="B9"/>
  <move id="25" source="I1" target="K1"/>
  <move id="26" source="F7" target="F6"/>
  <move id="27" source="G4" target="I4"/>
  <move id="28" source="F6" target="F5"/>
  <move id="29" source="I4" target="I8"/>
  <move id="30" source="H8" target="H7"/>
  <move id="31" source="I8" target="E8"/>
  <move id="32" source="H7" target="G7"/>
  <move id="33" source="E8" target="E:"/>
  <move id="34" source="F5" target="E5"/>
  <move id="35" source="K1" target="K2"/>
  <move id="36" source="E5" target="E4"/>
  <move id="37" source="K2" target="K3"/>
  <move id="38" source="E:" target="D:"/>
  <move id="39" source="K3" target="K4"/>
  <move id="40" source="H3" target="I3"/>
  <move id="41" source="K4" target="K5"/>
  <player id="1">hard</player>
  <player id="2">master</player>
  <result type="4" winner="3"/>
 </game>
 <game type="duell">
  <field content="AAAAAEAABMAAAAAAAEABAACLAAAAAAKDAAAAAAADAA__AA__AAAA__AA__AAPAAPAAAAAAAAAAAAXAOWAAAAAANAAQQAAAANYAAA"/>
  <move id="1" source="B4" target="B:"/>
  <move id="2" source="A:" target="B:"/>
  <move id="3" source="K4" target="F4"/>
  <move id="4" source="K8" target="K7"/>
  <move id="5" source="F4" target="F:"/>
  <move id="6" source="I8" target="H8"/>
  <move id="7" source="D3" target="D4"/>
  <move id="8" source="K7" target="K6"/>
  <move id="9" source="A4" target="A5"/>
  <move id="10" source="K6" target="K5"/>
  <move id="11" source="C3" target="C4"/>
  <move id="12" source="D7" target="I7"/>
  <move id="13" source="D4" target="E4"/>
  <move id="14" source="I7" target="I2"/>
  <move id="15" source="H2" target="I2"/>
  <move id="16" source="A7" target="F7"/>
  <move id="17" source="I2" target="I3"/>
  <move id="18" source="F7" target="F1"/>
  <move id="19" source="A5" target="A6"/>
  <move id="20" source="K9" target="I9"/>
  <move id="21" source="E4" target="E5"/>
  <move id="22" source="I9" target="I8"/>
  <move id="23" source="F1" target="F2"/>
  <move id="24" source="I8" target="I7"/>
  <move id="25" source="E5" target="F5"/>
  <move id="26" source="I7" target="I6"/>
  <move id="27" source="F5" target="F6"/>
  <move id="28" source="I6" target="I5"/>
  <move id="29" source="A6" target="B6"/>
  <move id="30" source="I5" target="I4"/>
  <move id="31" source="I3" target="I2"/>
  <move id="32" source="I4" target="K4"/>
  <move id="33" source="B6" target="B7"/>
  <move id="34" source="K4" target="K3"/>
  <move id="35" source="F6" target="F7"/>
  <move id="36" source="K5" target="K4"/>
  <move id="37" source="C4" target="D4"/>
  <move id="38" source="K3" target="K2"/>
  <move id="39" source="I2" target="K2"/>
  <move id="40" source="K4" target="K3"/>
  <move id="41" source="F7" target="G7"/>
  <player id="1">master</player>
  <player id="2">hard</player>
  <result type="4" winner="3"/>
 </game>
</stratego>
