<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.9" tiledversion="1.9.2" name="tiles" tilewidth="16" tileheight="16" tilecount="688" columns="16">
 <image source="../art/tiles.png" width="256" height="688"/>
 <tile id="160" class="water"><animation><frame tileid="160" duration="400"/><frame tileid="208" duration="400"/><frame tileid="256" duration="400"/></animation></tile>
 <tile id="161" class="water"><animation><frame tileid="161" duration="400"/><frame tileid="209" duration="400"/><frame tileid="257" duration="400"/></animation></tile>
 <tile id="162" class="water"><animation><frame tileid="162" duration="400"/><frame tileid="210" duration="400"/><frame tileid="258" duration="400"/></animation></tile>
 <tile id="163" class="water"><animation><frame tileid="163" duration="400"/><frame tileid="211" duration="400"/><frame tileid="259" duration="400"/></animation></tile>
 <tile id="164" class="water"><animation><frame tileid="164" duration="400"/><frame tileid="212" duration="400"/><frame tileid="260" duration="400"/></animation></tile>
 <tile id="165" class="water"><animation><frame tileid="165" duration="400"/><frame tileid="213" duration="400"/><frame tileid="261" duration="400"/></animation></tile>
 <tile id="166" class="water"><animation><frame tileid="166" duration="400"/><frame tileid="214" duration="400"/><frame tileid="262" duration="400"/></animation></tile>
 <tile id="167" class="water"><animation><frame tileid="167" duration="400"/><frame tileid="215" duration="400"/><frame tileid="263" duration="400"/></animation></tile>
 <tile id="168" class="water"><animation><frame tileid="168" duration="400"/><frame tileid="216" duration="400"/><frame tileid="264" duration="400"/></animation></tile>
 <tile id="169" class="water"><animation><frame tileid="169" duration="400"/><frame tileid="217" duration="400"/><frame tileid="265" duration="400"/></animation></tile>
 <tile id="170" class="water"><animation><frame tileid="170" duration="400"/><frame tileid="218" duration="400"/><frame tileid="266" duration="400"/></animation></tile>
 <tile id="171" class="water"><animation><frame tileid="171" duration="400"/><frame tileid="219" duration="400"/><frame tileid="267" duration="400"/></animation></tile>
 <tile id="172" class="water"><animation><frame tileid="172" duration="400"/><frame tileid="220" duration="400"/><frame tileid="268" duration="400"/></animation></tile>
 <tile id="173" class="water"><animation><frame tileid="173" duration="400"/><frame tileid="221" duration="400"/><frame tileid="269" duration="400"/></animation></tile>
 <tile id="174" class="water"><animation><frame tileid="174" duration="400"/><frame tileid="222" duration="400"/><frame tileid="270" duration="400"/></animation></tile>
 <tile id="175" class="water"><animation><frame tileid="175" duration="400"/><frame tileid="223" duration="400"/><frame tileid="271" duration="400"/></animation></tile>
 <tile id="176" class="water"><animation><frame tileid="176" duration="400"/><frame tileid="224" duration="400"/><frame tileid="272" duration="400"/></animation></tile>
 <tile id="177" class="water"><animation><frame tileid="177" duration="400"/><frame tileid="225" duration="400"/><frame tileid="273" duration="400"/></animation></tile>
 <tile id="178" class="water"><animation><frame tileid="178" duration="400"/><frame tileid="226" duration="400"/><frame tileid="274" duration="400"/></animation></tile>
 <tile id="179" class="water"><animation><frame tileid="179" duration="400"/><frame tileid="227" duration="400"/><frame tileid="275" duration="400"/></animation></tile>
 <tile id="180" class="water"><animation><frame tileid="180" duration="400"/><frame tileid="228" duration="400"/><frame tileid="276" duration="400"/></animation></tile>
 <tile id="181" class="water"><animation><frame tileid="181" duration="400"/><frame tileid="229" duration="400"/><frame tileid="277" duration="400"/></animation></tile>
 <tile id="182" class="water"><animation><frame tileid="182" duration="400"/><frame tileid="230" duration="400"/><frame tileid="278" duration="400"/></animation></tile>
 <tile id="183" class="water"><animation><frame tileid="183" duration="400"/><frame tileid="231" duration="400"/><frame tileid="279" duration="400"/></animation></tile>
 <tile id="184" class="water"><animation><frame tileid="184" duration="400"/><frame tileid="232" duration="400"/><frame tileid="280" duration="400"/></animation></tile>
 <tile id="185" class="water"><animation><frame tileid="185" duration="400"/><frame tileid="233" duration="400"/><frame tileid="281" duration="400"/></animation></tile>
 <tile id="186" class="water"><animation><frame tileid="186" duration="400"/><frame tileid="234" duration="400"/><frame tileid="282" duration="400"/></animation></tile>
 <tile id="187" class="water"><animation><frame tileid="187" duration="400"/><frame tileid="235" duration="400"/><frame tileid="283" duration="400"/></animation></tile>
 <tile id="188" class="water"><animation><frame tileid="188" duration="400"/><frame tileid="236" duration="400"/><frame tileid="284" duration="400"/></animation></tile>
 <tile id="189" class="water"><animation><frame tileid="189" duration="400"/><frame tileid="237" duration="400"/><frame tileid="285" duration="400"/></animation></tile>
 <tile id="190" class="water"><animation><frame tileid="190" duration="400"/><frame tileid="238" duration="400"/><frame tileid="286" duration="400"/></animation></tile>
 <tile id="191" class="water"><animation><frame tileid="191" duration="400"/><frame tileid="239" duration="400"/><frame tileid="287" duration="400"/></animation></tile>
 <tile id="192" class="water"><animation><frame tileid="192" duration="400"/><frame tileid="240" duration="400"/><frame tileid="288" duration="400"/></animation></tile>
 <tile id="193" class="water"><animation><frame tileid="193" duration="400"/><frame tileid="241" duration="400"/><frame tileid="289" duration="400"/></animation></tile>
 <tile id="194" class="water"><animation><frame tileid="194" duration="400"/><frame tileid="242" duration="400"/><frame tileid="290" duration="400"/></animation></tile>
 <tile id="195" class="water"><animation><frame tileid="195" duration="400"/><frame tileid="243" duration="400"/><frame tileid="291" duration="400"/></animation></tile>
 <tile id="196" class="water"><animation><frame tileid="196" duration="400"/><frame tileid="244" duration="400"/><frame tileid="292" duration="400"/></animation></tile>
 <tile id="197" class="water"><animation><frame tileid="197" duration="400"/><frame tileid="245" duration="400"/><frame tileid="293" duration="400"/></animation></tile>
 <tile id="198" class="water"><animation><frame tileid="198" duration="400"/><frame tileid="246" duration="400"/><frame tileid="294" duration="400"/></animation></tile>
 <tile id="199" class="water"><animation><frame tileid="199" duration="400"/><frame tileid="247" duration="400"/><frame tileid="295" duration="400"/></animation></tile>
 <tile id="200" class="water"><animation><frame tileid="200" duration="400"/><frame tileid="248" duration="400"/><frame tileid="296" duration="400"/></animation></tile>
 <tile id="201" class="water"><animation><frame tileid="201" duration="400"/><frame tileid="249" duration="400"/><frame tileid="297" duration="400"/></animation></tile>
 <tile id="202" class="water"><animation><frame tileid="202" duration="400"/><frame tileid="250" duration="400"/><frame tileid="298" duration="400"/></animation></tile>
 <tile id="203" class="water"><animation><frame tileid="203" duration="400"/><frame tileid="251" duration="400"/><frame tileid="299" duration="400"/></animation></tile>
 <tile id="204" class="water"><animation><frame tileid="204" duration="400"/><frame tileid="252" duration="400"/><frame tileid="300" duration="400"/></animation></tile>
 <tile id="205" class="water"><animation><frame tileid="205" duration="400"/><frame tileid="253" duration="400"/><frame tileid="301" duration="400"/></animation></tile>
 <tile id="206" class="water"><animation><frame tileid="206" duration="400"/><frame tileid="254" duration="400"/><frame tileid="302" duration="400"/></animation></tile>
 <tile id="208" class="water"></tile>
 <tile id="209" class="water"></tile>
 <tile id="210" class="water"></tile>
 <tile id="211" class="water"></tile>
 <tile id="212" class="water"></tile>
 <tile id="213" class="water"></tile>
 <tile id="214" class="water"></tile>
 <tile id="215" class="water"></tile>
 <tile id="216" class="water"></tile>
 <tile id="217" class="water"></tile>
 <tile id="218" class="water"></tile>
 <tile id="219" class="water"></tile>
 <tile id="220" class="water"></tile>
 <tile id="221" class="water"></tile>
 <tile id="222" class="water"></tile>
 <tile id="223" class="water"></tile>
 <tile id="224" class="water"></tile>
 <tile id="225" class="water"></tile>
 <tile id="226" class="water"></tile>
 <tile id="227" class="water"></tile>
 <tile id="228" class="water"></tile>
 <tile id="229" class="water"></tile>
 <tile id="230" class="water"></tile>
 <tile id="231" class="water"></tile>
 <tile id="232" class="water"></tile>
 <tile id="233" class="water"></tile>
 <tile id="234" class="water"></tile>
 <tile id="235" class="water"></tile>
 <tile id="236" class="water"></tile>
 <tile id="237" class="water"></tile>
 <tile id="238" class="water"></tile>
 <tile id="239" class="water"></tile>
 <tile id="240" class="water"></tile>
 <tile id="241" class="water"></tile>
 <tile id="242" class="water"></tile>
 <tile id="243" class="water"></tile>
 <tile id="244" class="water"></tile>
 <tile id="245" class="water"></tile>
 <tile id="246" class="water"></tile>
 <tile id="247" class="water"></tile>
 <tile id="248" class="water"></tile>
 <tile id="249" class="water"></tile>
 <tile id="250" class="water"></tile>
 <tile id="251" class="water"></tile>
 <tile id="252" class="water"></tile>
 <tile id="253" class="water"></tile>
 <tile id="254" class="water"></tile>
 <tile id="256" class="water"></tile>
 <tile id="257" class="water"></tile>
 <tile id="258" class="water"></tile>
 <tile id="259" class="water"></tile>
 <tile id="260" class="water"></tile>
 <tile id="261" class="water"></tile>
 <tile id="262" class="water"></tile>
 <tile id="263" class="water"></tile>
 <tile id="264" class="water"></tile>
 <tile id="265" class="water"></tile>
 <tile id="266" class="water"></tile>
 <tile id="267" class="water"></tile>
 <tile id="268" class="water"></tile>
 <tile id="269" class="water"></tile>
 <tile id="270" class="water"></tile>
 <tile id="271" class="water"></tile>
 <tile id="272" class="water"></tile>
 <tile id="273" class="water"></tile>
 <tile id="274" class="water"></tile>
 <tile id="275" class="water"></tile>
 <tile id="276" class="water"></tile>
 <tile id="277" class="water"></tile>
 <tile id="278" class="water"></tile>
 <tile id="279" class="water"></tile>
 <tile id="280" class="water"></tile>
 <tile id="281" class="water"></tile>
 <tile id="282" class="water"></tile>
 <tile id="283" class="water"></tile>
 <tile id="284" class="water"></tile>
 <tile id="285" class="water"></tile>
 <tile id="286" class="water"></tile>
 <tile id="287" class="water"></tile>
 <tile id="288" class="water"></tile>
 <tile id="289" class="water"></tile>
 <tile id="290" class="water"></tile>
 <tile id="291" class="water"></tile>
 <tile id="292" class="water"></tile>
 <tile id="293" class="water"></tile>
 <tile id="294" class="water"></tile>
 <tile id="295" class="water"></tile>
 <tile id="296" class="water"></tile>
 <tile id="297" class="water"></tile>
 <tile id="298" class="water"></tile>
 <tile id="299" class="water"></tile>
 <tile id="300" class="water"></tile>
 <tile id="301" class="water"></tile>
 <tile id="302" class="water"></tile>
 <tile id="304" class="water"><animation><frame tileid="304" duration="400"/><frame tileid="352" duration="400"/><frame tileid="400" duration="400"/></animation></tile>
 <tile id="305" class="water"><animation><frame tileid="305" duration="400"/><frame tileid="353" duration="400"/><frame tileid="401" duration="400"/></animation></tile>
 <tile id="306" class="water"><animation><frame tileid="306" duration="400"/><frame tileid="354" duration="400"/><frame tileid="402" duration="400"/></animation></tile>
 <tile id="307" class="water"><animation><frame tileid="307" duration="400"/><frame tileid="355" duration="400"/><frame tileid="403" duration="400"/></animation></tile>
 <tile id="308" class="water"><animation><frame tileid="308" duration="400"/><frame tileid="356" duration="400"/><frame tileid="404" duration="400"/></animation></tile>
 <tile id="309" class="water"><animation><frame tileid="309" duration="400"/><frame tileid="357" duration="400"/><frame tileid="405" duration="400"/></animation></tile>
 <tile id="310" class="water"><animation><frame tileid="310" duration="400"/><frame tileid="358" duration="400"/><frame tileid="406" duration="400"/></animation></tile>
 <tile id="311" class="water"><animation><frame tileid="311" duration="400"/><frame tileid="359" duration="400"/><frame tileid="407" duration="400"/></animation></tile>
 <tile id="312" class="water"><animation><frame tileid="312" duration="400"/><frame tileid="360" duration="400"/><frame tileid="408" duration="400"/></animation></tile>
 <tile id="313" class="water"><animation><frame tileid="313" duration="400"/><frame tileid="361" duration="400"/><frame tileid="409" duration="400"/></animation></tile>
 <tile id="314" class="water"><animation><frame tileid="314" duration="400"/><frame tileid="362" duration="400"/><frame tileid="410" duration="400"/></animation></tile>
 <tile id="315" class="water"><animation><frame tileid="315" duration="400"/><frame tileid="363" duration="400"/><frame tileid="411" duration="400"/></animation></tile>
 <tile id="316" class="water"><animation><frame tileid="316" duration="400"/><frame tileid="364" duration="400"/><frame tileid="412" duration="400"/></animation></tile>
 <tile id="317" class="water"><animation><frame tileid="317" duration="400"/><frame tileid="365" duration="400"/><frame tileid="413" duration="400"/></animation></tile>
 <tile id="318" class="water"><animation><frame tileid="318" duration="400"/><frame tileid="366" duration="400"/><frame tileid="414" duration="400"/></animation></tile>
 <tile id="319" class="water"><animation><frame tileid="319" duration="400"/><frame tileid="367" duration="400"/><frame tileid="415" duration="400"/></animation></tile>
 <tile id="320" class="water"><animation><frame tileid="320" duration="400"/><frame tileid="368" duration="400"/><frame tileid="416" duration="400"/></animation></tile>
 <tile id="321" class="water"><animation><frame tileid="321" duration="400"/><frame tileid="369" duration="400"/><frame tileid="417" duration="400"/></animation></tile>
 <tile id="322" class="water"><animation><frame tileid="322" duration="400"/><frame tileid="370" duration="400"/><frame tileid="418" duration="400"/></animation></tile>
 <tile id="323" class="water"><animation><frame tileid="323" duration="400"/><frame tileid="371" duration="400"/><frame tileid="419" duration="400"/></animation></tile>
 <tile id="324" class="water"><animation><frame tileid="324" duration="400"/><frame tileid="372" duration="400"/><frame tileid="420" duration="400"/></animation></tile>
 <tile id="325" class="water"><animation><frame tileid="325" duration="400"/><frame tileid="373" duration="400"/><frame tileid="421" duration="400"/></animation></tile>
 <tile id="326" class="water"><animation><frame tileid="326" duration="400"/><frame tileid="374" duration="400"/><frame tileid="422" duration="400"/></animation></tile>
 <tile id="327" class="water"><animation><frame tileid="327" duration="400"/><frame tileid="375" duration="400"/><frame tileid="423" duration="400"/></animation></tile>
 <tile id="328" class="water"><animation><frame tileid="328" duration="400"/><frame tileid="376" duration="400"/><frame tileid="424" duration="400"/></animation></tile>
 <tile id="329" class="water"><animation><frame tileid="329" duration="400"/><frame tileid="377" duration="400"/><frame tileid="425" duration="400"/></animation></tile>
 <tile id="330" class="water"><animation><frame tileid="330" duration="400"/><frame tileid="378" duration="400"/><frame tileid="426" duration="400"/></animation></tile>
 <tile id="331" class="water"><animation><frame tileid="331" duration="400"/><frame tileid="379" duration="400"/><frame tileid="427" duration="400"/></animation></tile>
 <tile id="332" class="water"><animation><frame tileid="332" duration="400"/><frame tileid="380" duration="400"/><frame tileid="428" duration="400"/></animation></tile>
 <tile id="333" class="water"><animation><frame tileid="333" duration="400"/><frame tileid="381" duration="400"/><frame tileid="429" duration="400"/></animation></tile>
 <tile id="334" class="water"><animation><frame tileid="334" duration="400"/><frame tileid="382" duration="400"/><frame tileid="430" duration="400"/></animation></tile>
 <tile id="335" class="water"><animation><frame tileid="335" duration="400"/><frame tileid="383" duration="400"/><frame tileid="431" duration="400"/></animation></tile>
 <tile id="336" class="water"><animation><frame tileid="336" duration="400"/><frame tileid="384" duration="400"/><frame tileid="432" duration="400"/></animation></tile>
 <tile id="337" class="water"><animation><frame tileid="337" duration="400"/><frame tileid="385" duration="400"/><frame tileid="433" duration="400"/></animation></tile>
 <tile id="338" class="water"><animation><frame tileid="338" duration="400"/><frame tileid="386" duration="400"/><frame tileid="434" duration="400"/></animation></tile>
 <tile id="339" class="water"><animation><frame tileid="339" duration="400"/><frame tileid="387" duration="400"/><frame tileid="435" duration="400"/></animation></tile>
 <tile id="340" class="water"><animation><frame tileid="340" duration="400"/><frame tileid="388" duration="400"/><frame tileid="436" duration="400"/></animation></tile>
 <tile id="341" class="water"><animation><frame tileid="341" duration="400"/><frame tileid="389" duration="400"/><frame tileid="437" duration="400"/></animation></tile>
 <tile id="342" class="water"><animation><frame tileid="342" duration="400"/><frame tileid="390" duration="400"/><frame tileid="438" duration="400"/></animation></tile>
 <tile id="343" class="water"><animation><frame tileid="343" duration="400"/><frame tileid="391" duration="400"/><frame tileid="439" duration="400"/></animation></tile>
 <tile id="344" class="water"><animation><frame tileid="344" duration="400"/><frame tileid="392" duration="400"/><frame tileid="440" duration="400"/></animation></tile>
 <tile id="345" class="water"><animation><frame tileid="345" duration="400"/><frame tileid="393" duration="400"/><frame tileid="441" duration="400"/></animation></tile>
 <tile id="346" class="water"><animation><frame tileid="346" duration="400"/><frame tileid="394" duration="400"/><frame tileid="442" duration="400"/></animation></tile>
 <tile id="347" class="water"><animation><frame tileid="347" duration="400"/><frame tileid="395" duration="400"/><frame tileid="443" duration="400"/></animation></tile>
 <tile id="348" class="water"><animation><frame tileid="348" duration="400"/><frame tileid="396" duration="400"/><frame tileid="444" duration="400"/></animation></tile>
 <tile id="349" class="water"><animation><frame tileid="349" duration="400"/><frame tileid="397" duration="400"/><frame tileid="445" duration="400"/></animation></tile>
 <tile id="350" class="water"><animation><frame tileid="350" duration="400"/><frame tileid="398" duration="400"/><frame tileid="446" duration="400"/></animation></tile>
 <tile id="352" class="water"></tile>
 <tile id="353" class="water"></tile>
 <tile id="354" class="water"></tile>
 <tile id="355" class="water"></tile>
 <tile id="356" class="water"></tile>
 <tile id="357" class="water"></tile>
 <tile id="358" class="water"></tile>
 <tile id="359" class="water"></tile>
 <tile id="360" class="water"></tile>
 <tile id="361" class="water"></tile>
 <tile id="362" class="water"></tile>
 <tile id="363" class="water"></tile>
 <tile id="364" class="water"></tile>
 <tile id="365" class="water"></tile>
 <tile id="366" class="water"></tile>
 <tile id="367" class="water"></tile>
 <tile id="368" class="water"></tile>
 <tile id="369" class="water"></tile>
 <tile id="370" class="water"></tile>
 <tile id="371" class="water"></tile>
 <tile id="372" class="water"></tile>
 <tile id="373" class="water"></tile>
 <tile id="374" class="water"></tile>
 <tile id="375" class="water"></tile>
 <tile id="376" class="water"></tile>
 <tile id="377" class="water"></tile>
 <tile id="378" class="water"></tile>
 <tile id="379" class="water"></tile>
 <tile id="380" class="water"></tile>
 <tile id="381" class="water"></tile>
 <tile id="382" class="water"></tile>
 <tile id="383" class="water"></tile>
 <tile id="384" class="water"></tile>
 <tile id="385" class="water"></tile>
 <tile id="386" class="water"></tile>
 <tile id="387" class="water"></tile>
 <tile id="388" class="water"></tile>
 <tile id="389" class="water"></tile>
 <tile id="390" class="water"></tile>
 <tile id="391" class="water"></tile>
 <tile id="392" class="water"></tile>
 <tile id="393" class="water"></tile>
 <tile id="394" class="water"></tile>
 <tile id="395" class="water"></tile>
 <tile id="396" class="water"></tile>
 <tile id="397" class="water"></tile>
 <tile id="398" class="water"></tile>
 <tile id="400" class="water"></tile>
 <tile id="401" class="water"></tile>
 <tile id="402" class="water"></tile>
 <tile id="403" class="water"></tile>
 <tile id="404" class="water"></tile>
 <tile id="405" class="water"></tile>
 <tile id="406" class="water"></tile>
 <tile id="407" class="water"></tile>
 <tile id="408" class="water"></tile>
 <tile id="409" class="water"></tile>
 <tile id="410" class="water"></tile>
 <tile id="411" class="water"></tile>
 <tile id="412" class="water"></tile>
 <tile id="413" class="water"></tile>
 <tile id="414" class="water"></tile>
 <tile id="415" class="water"></tile>
 <tile id="416" class="water"></tile>
 <tile id="417" class="water"></tile>
 <tile id="418" class="water"></tile>
 <tile id="419" class="water"></tile>
 <tile id="420" class="water"></tile>
 <tile id="421" class="water"></tile>
 <tile id="422" class="water"></tile>
 <tile id="423" class="water"></tile>
 <tile id="424" class="water"></tile>
 <tile id="425" class="water"></tile>
 <tile id="426" class="water"></tile>
 <tile id="427" class="water"></tile>
 <tile id="428" class="water"></tile>
 <tile id="429" class="water"></tile>
 <tile id="430" class="water"></tile>
 <tile id="431" class="water"></tile>
 <tile id="432" class="water"></tile>
 <tile id="433" class="water"></tile>
 <tile id="434" class="water"></tile>
 <tile id="435" class="water"></tile>
 <tile id="436" class="water"></tile>
 <tile id="437" class="water"></tile>
 <tile id="438" class="water"></tile>
 <tile id="439" class="water"></tile>
 <tile id="440" class="water"></tile>
 <tile id="441" class="water"></tile>
 <tile id="442" class="water"></tile>
 <tile id="443" class="water"></tile>
 <tile id="444" class="water"></tile>
 <tile id="445" class="water"></tile>
 <tile id="446" class="water"></tile>
 <tile id="448" class="pit"></tile>
 <tile id="449" class="pit"></tile>
 <tile id="450" class="pit"></tile>
 <tile id="451" class="pit"></tile>
 <tile id="452" class="pit"></tile>
 <tile id="453" class="pit"></tile>
 <tile id="454" class="pit"></tile>
 <tile id="455" class="pit"></tile>
 <tile id="456" class="pit"></tile>
 <tile id="457" class="pit"></tile>
 <tile id="458" class="pit"></tile>
 <tile id="459" class="pit"></tile>
 <tile id="460" class="pit"></tile>
 <tile id="461" class="pit"></tile>
 <tile id="462" class="pit"></tile>
 <tile id="463" class="pit"></tile>
 <tile id="464" class="pit"></tile>
 <tile id="465" class="pit"></tile>
 <tile id="466" class="pit"></tile>
 <tile id="467" class="pit"></tile>
 <tile id="468" class="pit"></tile>
 <tile id="469" class="pit"></tile>
 <tile id="470" class="pit"></tile>
 <tile id="471" class="pit"></tile>
 <tile id="472" class="pit"></tile>
 <tile id="473" class="pit"></tile>
 <tile id="474" class="pit"></tile>
 <tile id="475" class="pit"></tile>
 <tile id="476" class="pit"></tile>
 <tile id="477" class="pit"></tile>
 <tile id="478" class="pit"></tile>
 <tile id="479" class="pit"></tile>
 <tile id="480" class="pit"></tile>
 <tile id="481" class="pit"></tile>
 <tile id="482" class="pit"></tile>
 <tile id="483" class="pit"></tile>
 <tile id="484" class="pit"></tile>
 <tile id="485" class="pit"></tile>
 <tile id="486" class="pit"></tile>
 <tile id="487" class="pit"></tile>
 <tile id="488" class="pit"></tile>
 <tile id="489" class="pit"></tile>
 <tile id="490" class="pit"></tile>
 <tile id="491" class="pit"></tile>
 <tile id="492" class="pit"></tile>
 <tile id="493" class="pit"></tile>
 <tile id="494" class="pit"></tile>
 <tile id="592"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="593"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="594"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="595"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="596"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="597"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="598"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="599"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="600"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="601"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="602"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="603"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="604"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="605"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="606"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="607"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="608"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="609"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="610"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="611"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="612"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="613"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="614"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="615"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="616"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="617"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="618"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="619"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="620"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="621"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="622"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="623"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="624"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="625"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="626"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="627"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="628"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="629"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="630"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="631"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="632"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="633"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="634"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="635"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="636"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="637"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="638"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="656"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="657"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="658"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="659"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="660"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="661"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="662"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="663"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="664"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="665"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="667"><properties><property name="shadow" type="bool" value="false"/></properties><objectgroup><object id="1" x="0" y="6" width="16" height="8"/></objectgroup></tile>
 <tile id="668"><properties><property name="shadow" type="bool" value="false"/></properties><objectgroup><object id="1" x="6" y="6" width="10" height="8"/></objectgroup></tile>
 <tile id="669"><properties><property name="shadow" type="bool" value="false"/></properties><objectgroup><object id="1" x="0" y="6" width="10" height="8"/></objectgroup></tile>
 <tile id="670"><properties><property name="shadow" type="bool" value="false"/></properties><objectgroup><object id="1" x="5" y="0" width="6" height="16"/></objectgroup></tile>
 <tile id="673"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="674"><properties><property name="shadow" type="bool" value="false"/><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
