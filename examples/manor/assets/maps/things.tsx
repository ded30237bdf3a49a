<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.9" tiledversion="1.9.2" name="things" tilewidth="228" tileheight="156" tilecount="97" columns="0" objectalignment="bottom">
 <tileoffset x="0" y="12"/>
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="52" height="68" source="../art/scenery/oak.png"/>
  <objectgroup><object id="1" x="21" y="52.5" width="10" height="7"/></objectgroup>
 </tile>
 <tile id="1">
  <image width="52" height="68" source="../art/scenery/apple.png"/>
  <objectgroup><object id="1" x="21" y="52.5" width="10" height="7"/></objectgroup>
 </tile>
 <tile id="2">
  <image width="52" height="68" source="../art/scenery/maple.png"/>
  <objectgroup><object id="1" x="21" y="52.5" width="10" height="7"/></objectgroup>
 </tile>
 <tile id="3">
  <image width="36" height="65" source="../art/scenery/pine.png"/>
  <objectgroup><object id="1" x="14" y="50" width="8" height="6"/></objectgroup>
 </tile>
 <tile id="4">
  <image width="40" height="58" source="../art/scenery/snag.png"/>
  <objectgroup><object id="1" x="16.5" y="43" width="7" height="6"/></objectgroup>
 </tile>
 <tile id="5">
  <image width="22" height="26" source="../art/scenery/bush.png"/>
  <objectgroup><object id="1" x="3" y="10" width="16" height="8"/></objectgroup>
 </tile>
 <tile id="6">
  <image width="26" height="30" source="../art/scenery/hedge.png"/>
 </tile>
 <tile id="7">
  <image width="84" height="86" source="../art/scenery/cottage_red.png"/>
  <objectgroup><object id="1" x="7" y="38" width="70" height="40"/></objectgroup>
 </tile>
 <tile id="8">
  <image width="84" height="86" source="../art/scenery/cottage_blue.png"/>
  <objectgroup><object id="1" x="7" y="38" width="70" height="40"/></objectgroup>
 </tile>
 <tile id="9">
  <image width="84" height="86" source="../art/scenery/cottage_green.png"/>
  <objectgroup><object id="1" x="7" y="38" width="70" height="40"/></objectgroup>
 </tile>
 <tile id="10">
  <image width="228" height="128" source="../art/scenery/manor.png"/>
 </tile>
 <tile id="11">
  <image width="60" height="56" source="../art/scenery/awning.png"/>
 </tile>
 <tile id="12">
  <image width="56" height="31" source="../art/scenery/counter.png"/>
  <objectgroup><object id="1" x="2" y="12" width="52" height="10"/></objectgroup>
 </tile>
 <tile id="13">
  <image width="36" height="48" source="../art/scenery/well.png"/>
  <objectgroup><object id="1" x="5" y="29" width="26" height="12"/></objectgroup>
 </tile>
 <tile id="14">
  <image width="18" height="25" source="../art/scenery/pumpkin.png"/>
  <objectgroup><object id="1" x="4" y="10" width="10" height="6"/></objectgroup>
 </tile>
 <tile id="15">
  <image width="18" height="25" source="../art/scenery/jack.png"/>
  <objectgroup><object id="1" x="4" y="10" width="10" height="6"/></objectgroup>
 </tile>
 <tile id="16">
  <image width="28" height="46" source="../art/scenery/scarecrow.png"/>
  <objectgroup><object id="1" x="11" y="31.5" width="6" height="5"/></objectgroup>
 </tile>
 <tile id="17">
  <image width="16" height="28" source="../art/scenery/grave.png"/>
  <objectgroup><object id="1" x="2" y="13" width="12" height="6"/></objectgroup>
 </tile>
 <tile id="18">
  <image width="16" height="30" source="../art/scenery/cross.png"/>
  <objectgroup><object id="1" x="3" y="15" width="10" height="6"/></objectgroup>
 </tile>
 <tile id="19">
  <image width="18" height="29" source="../art/scenery/barrel.png"/>
  <objectgroup><object id="1" x="2.5" y="13" width="13" height="8"/></objectgroup>
 </tile>
 <tile id="20">
  <image width="20" height="29" source="../art/scenery/crate.png"/>
  <objectgroup><object id="1" x="2" y="12" width="16" height="10"/></objectgroup>
 </tile>
 <tile id="21">
  <image width="24" height="26" source="../art/scenery/hay.png"/>
  <objectgroup><object id="1" x="3" y="10" width="18" height="8"/></objectgroup>
 </tile>
 <tile id="22">
  <image width="32" height="28" source="../art/scenery/bench.png"/>
  <objectgroup><object id="1" x="2" y="13" width="28" height="6"/></objectgroup>
 </tile>
 <tile id="23">
  <image width="20" height="23" source="../art/scenery/rock.png"/>
  <objectgroup><object id="1" x="3" y="8" width="14" height="6"/></objectgroup>
 </tile>
 <tile id="24">
  <image width="16" height="29" source="../art/scenery/reeds.png"/>
 </tile>
 <tile id="25">
  <image width="16" height="20" source="../art/scenery/lily.png"/>
 </tile>
 <tile id="26">
  <image width="34" height="47" source="../art/scenery/shelf.png"/>
  <objectgroup><object id="1" x="1" y="29" width="32" height="10"/></objectgroup>
 </tile>
 <tile id="27">
  <image width="34" height="47" source="../art/scenery/shelf2.png"/>
  <objectgroup><object id="1" x="1" y="29" width="32" height="10"/></objectgroup>
 </tile>
 <tile id="28">
  <image width="100" height="42" source="../art/scenery/table.png"/>
  <objectgroup><object id="1" x="2" y="13" width="96" height="20"/></objectgroup>
 </tile>
 <tile id="29">
  <image width="16" height="32" source="../art/scenery/chair.png"/>
  <objectgroup><object id="1" x="3" y="17" width="10" height="6"/></objectgroup>
 </tile>
 <tile id="30">
  <image width="22" height="54" source="../art/scenery/tall_clock.png"/>
  <objectgroup><object id="1" x="3" y="38" width="16" height="8"/></objectgroup>
 </tile>
 <tile id="31">
  <image width="22" height="43" source="../art/scenery/armour.png"/>
  <objectgroup><object id="1" x="5" y="27" width="12" height="8"/></objectgroup>
 </tile>
 <tile id="32">
  <image width="34" height="54" source="../art/scenery/bed.png"/>
  <objectgroup><object id="1" x="2" y="16" width="30" height="30"/></objectgroup>
 </tile>
 <tile id="33">
  <image width="28" height="34" source="../art/scenery/horse.png"/>
  <objectgroup><object id="1" x="5" y="19" width="18" height="6"/></objectgroup>
 </tile>
 <tile id="34">
  <image width="44" height="50" source="../art/scenery/stove.png"/>
  <objectgroup><object id="1" x="2" y="30" width="40" height="12"/></objectgroup>
 </tile>
 <tile id="35">
  <image width="52" height="33" source="../art/scenery/worktop.png"/>
  <objectgroup><object id="1" x="2" y="10" width="48" height="14"/></objectgroup>
 </tile>
 <tile id="36">
  <image width="20" height="50" source="../art/scenery/pillar.png"/>
  <objectgroup><object id="1" x="3" y="33" width="14" height="10"/></objectgroup>
 </tile>
 <tile id="37">
  <image width="24" height="36" source="../art/scenery/fern.png"/>
  <objectgroup><object id="1" x="8" y="21" width="8" height="6"/></objectgroup>
 </tile>
 <tile id="38">
  <image width="22" height="42" source="../art/scenery/window.png"/>
 </tile>
 <tile id="39">
  <image width="24" height="38" source="../art/scenery/portrait.png"/>
 </tile>
 <tile id="40">
  <image width="24" height="38" source="../art/scenery/portrait2.png"/>
 </tile>
 <tile id="41">
  <image width="24" height="36" source="../art/scenery/cobweb.png"/>
 </tile>
 <tile id="42">
  <image width="20" height="24" source="../art/scenery/bones.png"/>
 </tile>
 <tile id="43">
  <image width="84" height="26" source="../art/scenery/bunting.png"/>
 </tile>
 <tile id="44">
  <image width="32" height="44" source="../art/scenery/stairs_down.png"/>
 </tile>
 <tile id="45">
  <image width="32" height="44" source="../art/scenery/stairs_up.png"/>
 </tile>
 <tile id="46">
  <image width="176" height="156" source="../art/scenery/floor_dial.png"/>
 </tile>
 <tile id="47">
  <image width="40" height="40" source="../art/scenery/keys_move.png"/>
 </tile>
 <tile id="48">
  <image width="32" height="30" source="../art/scenery/keys_attack.png"/>
 </tile>
 <tile id="49">
  <image width="32" height="30" source="../art/scenery/keys_bag.png"/>
 </tile>
 <tile id="50">
  <image width="44" height="43" source="../art/scenery/piano.png"/>
  <objectgroup><object id="1" x="2" y="20" width="40" height="14"/></objectgroup>
 </tile>
 <tile id="51">
  <image width="52" height="68" source="../art/scenery/oak.png"/>
 </tile>
 <tile id="52">
  <image width="52" height="68" source="../art/scenery/apple.png"/>
 </tile>
 <tile id="53">
  <image width="52" height="68" source="../art/scenery/maple.png"/>
 </tile>
 <tile id="54">
  <image width="36" height="65" source="../art/scenery/pine.png"/>
 </tile>
 <tile id="55" class="music_box" x="0" y="0" width="24" height="43">
  <image width="48" height="43" source="../art/music_box.png"/>
 </tile>
 <tile id="56" class="chime" x="0" y="0" width="20" height="20">
  <image width="40" height="20" source="../art/chime.png"/>
 </tile>
 <tile id="57" class="roller" x="0" y="0" width="28" height="34">
  <image width="112" height="34" source="../art/roller.png"/>
 </tile>
 <tile id="58" class="candles" x="0" y="0" width="18" height="43">
  <image width="72" height="43" source="../art/candles.png"/>
 </tile>
 <tile id="59" class="torch" x="0" y="0" width="12" height="24">
  <image width="48" height="24" source="../art/torch.png"/>
 </tile>
 <tile id="60" class="brazier" x="0" y="0" width="20" height="40">
  <image width="100" height="40" source="../art/brazier.png"/>
 </tile>
 <tile id="61" class="lantern" x="0" y="0" width="20" height="40">
  <image width="100" height="40" source="../art/lantern.png"/>
 </tile>
 <tile id="62" class="lever" x="0" y="0" width="20" height="29">
  <image width="40" height="29" source="../art/lever.png"/>
 </tile>
 <tile id="63" class="plate" x="0" y="0" width="16" height="16">
  <image width="32" height="16" source="../art/plate.png"/>
 </tile>
 <tile id="64" class="chest" x="0" y="0" width="22" height="31">
  <image width="44" height="31" source="../art/chest.png"/>
 </tile>
 <tile id="65" class="pot" x="0" y="0" width="16" height="26">
  <image width="16" height="26" source="../art/pot.png"/>
 </tile>
 <tile id="66" class="web" x="0" y="0" width="28" height="36">
  <image width="28" height="36" source="../art/web.png"/>
 </tile>
 <tile id="67" class="vent" x="0" y="0" width="16" height="16">
  <image width="16" height="16" source="../art/vent.png"/>
 </tile>
 <tile id="68" class="door" x="0" y="0" width="40" height="46">
  <image width="160" height="46" source="../art/door.png"/>
 </tile>
 <tile id="69" class="stuck_door" x="0" y="0" width="40" height="46">
  <image width="160" height="46" source="../art/stuck_door.png"/>
 </tile>
 <tile id="70" class="clock_door" x="0" y="0" width="40" height="46">
  <image width="160" height="46" source="../art/clock_door.png"/>
 </tile>
 <tile id="71" class="bars" x="0" y="0" width="40" height="46">
  <image width="160" height="46" source="../art/bars.png"/>
 </tile>
 <tile id="72" class="posts" x="0" y="0" width="14" height="70">
  <image width="56" height="70" source="../art/posts.png"/>
 </tile>
 <tile id="73" class="gate" x="0" y="0" width="56" height="48">
  <image width="224" height="48" source="../art/gate.png"/>
 </tile>
 <tile id="74" class="lamp_post" x="0" y="0" width="16" height="50">
  <image width="16" height="50" source="../art/lamp_post.png"/>
 </tile>
 <tile id="75" class="sign" x="0" y="0" width="20" height="31">
  <image width="20" height="31" source="../art/sign.png"/>
 </tile>
 <tile id="76" class="butler" x="0" y="0" width="32" height="37">
  <image width="384" height="148" source="../art/butler.png"/>
 </tile>
 <tile id="77" class="bat" x="0" y="0" width="28" height="36">
  <image width="252" height="36" source="../art/bat.png"/>
 </tile>
 <tile id="78" class="spider" x="0" y="0" width="28" height="34">
  <image width="168" height="34" source="../art/spider.png"/>
 </tile>
 <tile id="79" class="ooze" x="0" y="0" width="26" height="34">
  <image width="234" height="34" source="../art/ooze.png"/>
 </tile>
 <tile id="80" class="wickling" x="0" y="0" width="22" height="40">
  <image width="198" height="40" source="../art/wickling.png"/>
 </tile>
 <tile id="81" class="widow" x="0" y="0" width="50" height="51">
  <image width="300" height="51" source="../art/widow.png"/>
 </tile>
 <tile id="82" class="lord" x="0" y="0" width="60" height="72">
  <image width="240" height="216" source="../art/lord.png"/>
 </tile>
 <tile id="83" class="maud" x="0" y="0" width="32" height="37">
  <image width="192" height="111" source="../art/maud.png"/>
 </tile>
 <tile id="84" class="bram" x="0" y="0" width="32" height="37">
  <image width="192" height="111" source="../art/bram.png"/>
 </tile>
 <tile id="85" class="posy" x="0" y="0" width="32" height="37">
  <image width="192" height="111" source="../art/posy.png"/>
 </tile>
 <tile id="86" class="hob" x="0" y="0" width="32" height="37">
  <image width="192" height="111" source="../art/hob.png"/>
 </tile>
 <tile id="87" class="hen" x="0" y="0" width="18" height="27">
  <image width="54" height="27" source="../art/hen.png"/>
 </tile>
 <tile id="88" class="cat" x="0" y="0" width="20" height="29">
  <image width="40" height="29" source="../art/cat.png"/>
 </tile>
 <tile id="89" class="maid" x="0" y="0" width="44" height="41">
  <image width="44" height="41" source="../art/maid.png"/>
 </tile>
 <tile id="90" class="cake" x="0" y="0" width="32" height="45">
  <image width="32" height="45" source="../art/cake.png"/>
 </tile>
 <tile id="91" class="great_clock" x="0" y="0" width="72" height="84">
  <image width="360" height="168" source="../art/great_clock.png"/>
 </tile>
 <tile id="92" class="big_cog" x="0" y="0" width="40" height="40">
  <image width="160" height="40" source="../art/big_cog.png"/>
 </tile>
 <tile id="93" class="tome" x="0" y="0" width="22" height="47">
  <image width="88" height="47" source="../art/tome.png"/>
 </tile>
 <tile id="94" class="boots" x="0" y="0" width="22" height="47">
  <image width="88" height="47" source="../art/boots.png"/>
 </tile>
 <tile id="95" class="minute_hand" x="0" y="0" width="22" height="47">
  <image width="88" height="47" source="../art/minute_hand.png"/>
 </tile>
 <tile id="96" class="hour_hand" x="0" y="0" width="22" height="47">
  <image width="88" height="47" source="../art/hour_hand.png"/>
 </tile>
</tileset>
