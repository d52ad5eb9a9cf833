<?xml version="1.0" encoding="UTF-8"?>
<stratego>
 <game type="classic">
  <field content="FBEBMBFFFEDBECBBHEIGEJJKDGDIIHDDDDHDGLGHAA__AA__AAAA__AA__AAPPPTPVTPPTNUTPUNPNOWNVUSSSXSQRYNRQNRQQQR"/>
  <move id="1" source="B4" target="B7"/>
  <move id="2" source="I7" target="I5"/>
  <move id="3" source="I4" target="I5"/>
  <move id="4" source="E7" target="E4"/>
  <move id="5" source="F4" target="F5"/>
  <move id="6" source="H7" target="I7"/>
  <move id="7" source="C4" target="B4"/>
  <move id="8" source="G7" target="H7"/>
  <move id="9" source="F5" target="F4"/>
  <move id="10" source="F7" target="G7"/>
  <move id="11" source="D4" target="C4"/>
  <move id="12" source="D7" target="E7"/>
  <move id="13" source="A4" target="A6"/>
  <move id="14" source="D8" target="D7"/>
  <move id="15" source="I5" target="I6"/>
  <move id="16" source="C8" target="D8"/>
  <move id="17" source="K4" target="K5"/>
  <move id="18" source="D8" target="C8"/>
  <move id="19" source="B4" target="B8"/>
  <move id="20" source="B8" target="B7"/>
  <move id="21" source="F4" target="F6"/>
  <move id="22" source="G7" target="F7"/>
  <move id="23" source="A6" target="B6"/>
  <move id="24" source="E8" target="D8"/>
  <move id="25" source="I3" target="I4"/>
  <move id="26" source="H7" target="G7"/>
  <move id="27" source="F6" target="F7"/>
  <move id="28" source="A7" target="A5"/>
  <move id="29" source="E4" target="F4"/>
  <move id="30" source="K7" target="K6"/>
  <move id="31" source="I2" target="I3"/>
  <move id="32" source="A5" target="A3"/>
  <move id="33" source="F4" target="F5"/>
  <move id="34" source="I7" target="H7"/>
  <move id="35" source="B6" target="A6"/>
  <move id="36" source="B7" target="B6"/>
  <move id="37" source="A6" target="A4"/>
  <move id="38" source="I8" target="I7"/>
  <move id="39" source="E3" target="E4"/>
  <move id="40" source="B6" target="B5"/>
  <move id="41" source="I4" target="I5"/>
  <player id="1">random #1</player>
  <player id="2">random #2</player>
  <result type="4" winner="3"/>
 </game>
 <game type="classic">
  <field content="FEEEFBEFBMFEGLGGGIJBKCBDBIDHIBHDDHJDHDDDAA__AA__AAAA__AA__AATSXSPTPPPPTUUPSPWVVQSUQTNNOQNPQRRRNYNQNR"/>
  <move id="1" source="B4" target="B7"/>
  <move id="2" source="I7" target="I4"/>
  <move id="3" source="F4" target="F7"/>
  <move id="4" source="B7" target="B6"/>
  <move id="5" source="C4" target="B4"/>
  <move id="6" source="E7" target="E6"/>
  <move id="7" source="D4" target="C4"/>
  <move id="8" source="H7" target="I7"/>
  <move id="9" source="E4" target="E5"/>
  <move id="10" source="E6" target="E5"/>
  <move id="11" source="K4" target="K5"/>
  <move id="12" source="G7" target="H7"/>
  <move id="13" source="F3" target="F4"/>
  <move id="14" source="K7" target="K6"/>
  <move id="15" source="A4" target="A5"/>
  <move id="16" source="A7" target="B7"/>
  <move id="17" source="F4" target="F3"/>
  <move id="18" source="H7" target="G7"/>
  <move id="19" source="B4" target="B6"/>
  <move id="20" source="F7" target="E7"/>
  <move id="21" source="F3" target="F4"/>
  <move id="22" source="K6" target="I6"/>
  <move id="23" source="A5" target="A4"/>
  <move id="24" source="F8" target="F5"/>
  <move id="25" source="K5" target="K7"/>
  <move id="26" source="B7" target="A7"/>
  <move id="27" source="E5" target="E6"/>
  <move id="28" source="I6" target="I3"/>
  <move id="29" source="K7" target="K8"/>
  <move id="30" source="E7" target="F7"/>
  <move id="31" source="I3" target="I4"/>
  <move id="32" source="K8" target="K7"/>
  <move id="33" source="A4" target="B4"/>
  <move id="34" source="B6" target="A6"/>
  <move id="35" source="F4" target="F5"/>
  <move id="36" source="A7" target="B7"/>
  <move id="37" source="D3" target="D4"/>
  <move id="38" source="A8" target="A7"/>
  <move id="39" source="G3" target="F3"/>
  <move id="40" source="E8" target="F8"/>
  <move id="41" source="H3" target="G3"/>
  <player id="1">random #2</player>
  <player id="2">random #1</player>
  <result type="4" winner="3"/>
 </game>
</stratego>
