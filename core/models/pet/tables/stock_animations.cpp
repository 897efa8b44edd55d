#include <map>

#include "core/base/text.hpp"
#include "core/models/pet/tables/animations.hpp"

namespace skirmish::pet {
namespace {

// The frame counts of the stock game's monsters. Each entry is a name, a count of frames, a speed,
// and then the frames at which a skill acts. The figures of modes are as OpenDiablo2 publishes them
// (github.com/OpenDiablo2/OpenDiablo2, 7f92c57), and those of sequences as D2R-Excel and d2data do
// (github.com/pinkufairy/D2R-Excel, fc1a008; github.com/blizzhackers/d2data, f03bd47).
constexpr std::string_view published_counts =
    "0aa11hs,17,256,6,13 0aa21hs,17,256,9 0agh1hs,5,256 0aa12hs,16,256,5,12 0aa22hs,16,256,6,12 "
    "0agh2hs,5,256 0ba1hth,8,96,5 0bs2hth,8,256,5 0bghhth,5,256 0ca1hth,8,96,5 0cs2hth,8,128,5 "
    "0cghhth,5,256 0da1hth,16,256,8 0da2hth,16,256,9 0dghhth,6,256 0dblhth,4,96 0ea1hth,19,256,9 "
    "0ea2hth,19,256,9 0es1hth,18,256,14 0eghhth,7,144 0fa1hth,16,256,8,12 0fschth,14,256,9 "
    "0fghhth,7,256 0ga1hth,16,256 0ha1hth,16,192 0ia1hth,16,192 0js1hth,75,56 10a1hth,38,256,17 "
    "10a2hth,38,256,18 10s1hth,38,256 10s2hth,11,128 10s3hth,11,128 13a1hth,38,256,17 "
    "13a2hth,38,256 13s1hth,38,256 13s2hth,11,128 13s3hth,11,256 17s1hth,20,120 20s1hth,111,208 "
    "21a1hth,12,256,8 21s2hth,12,256 22a1hth,16,232,11 22schth,16,256,10 22ghhth,6,256 "
    "2ts1hth,22,152 2tghhth,11,168 40a1hth,13,256,7 40a2hth,13,256,7 40schth,11,168,5 "
    "40s1hth,16,256 40s3hth,10,240,6 40s4hth,7,152,4 40ghhth,4,256 40blhth,5,256 "
    "41s3hth,23,256,14 42a1hth,19,256,15 42a2hth,16,200,11 42schth,19,256,16 42s1hth,16,256,10 "
    "42s2hth,23,160,15 42s3hth,23,256,13 42ghhth,5,256 43a1hth,12,256,7 43a2hth,13,256,7 "
    "43ghhth,6,256 44a1hth,10,256,6 44s1hth,15,256 44ghhth,7,256 45a1hth,10,128,4 "
    "45s1hth,16,128,12 45s2hth,16,192 45ghhth,5,256 46a1hth,8,128,6 46ghhth,4,128 48s1hth,4,72 "
    "5pa1hth,14,256,7 5pghhth,8,256 64a1hth,27,208,16 65a1hth,27,216,13 66s1hth,14,256 "
    "66ghhth,4,256 67s1hth,14,256 67ghhth,4,256 68s1hth,14,256 68ghhth,4,256 69s1hth,14,256 "
    "69ghhth,4,256 9aa1hth,3,256,1 9aa2hth,3,256,1 9as1hth,2,256,0 9as2hth,2,256,0 a6ghhth,9,256 "
    "acghhth,6,256 aea1hth,17,256,7 ags1hth,4,256 agghhth,8,256 aha1hth,12,256 ahs1hth,71,256 "
    "ahghhth,12,256 aia1ht1,11,208,6 aia2ht1,12,208,6 aischt1,17,256,9 ais1ht1,17,256,10 "
    "ais2ht1,8,128,4 ais3ht1,10,256 ais4ht1,12,208,6 aighht1,5,256 aiblht1,3,256 ajs1hth,4,256 "
    "ajghhth,8,256 akghhth,9,256 ala1hth,12,256 als1hth,16,56 alghhth,12,256 ama12ht,18,256,11 "
    "ama22ht,18,256,11 amsc2ht,20,256,13 ams12ht,9,256,2 amgh2ht,6,256 ana1hth,16,256,9 "
    "anschth,18,256,4,5,6,7,8,9,10,11,12 anghhth,6,256 ass1hth,81,208 b7a1hth,13,256,7 "
    "b7a2hth,17,248,8 b7s1hth,19,128 b7ghhth,5,256 b8s1hth,12,256 bba1hth,12,256,6 "
    "bba2hth,14,256,7 bbghhth,10,256 bgs1hth,5,256 bha1hth,8,176,3 bha2hth,10,256,6 bhghhth,8,136 "
    "bka1hth,11,260,6 bkghhth,5,260 bns1hth,31,256 bss1hth,1,256 bta1hth,10,256,5 "
    "bta2hth,14,256,9 bts2hth,11,256 bts3hth,11,256 bts4hth,1,256 btghhth,4,256 bws1hth,24,256 "
    "bwghhth,5,256 cis1hth,129,256 cks1hth,9,256 cms1hth,12,256 cra11hs,16,256,10 crgh1hs,9,256 "
    "crbl1hs,7,256 cra12ht,18,256,11 crgh2ht,9,256 cra1bow,13,256,5 crs1bow,20,256 crghbow,9,256 "
    "csa1hth,16,256,9 csa2hth,12,256,9 css1hth,12,128,6 csghhth,6,176 cws1hth,10,128 "
    "dca1hth,16,256 dcghhth,6,256 dhs1hth,17,256 dia1hth,16,256,9 dia2hth,20,256,14 "
    "dischth,17,256,9 dis1hth,18,256,8 dis2hth,16,256,6 dis3hth,16,208,9 dis4hth,15,192 "
    "dighhth,6,256 diblhth,9,256 dma1hth,16,168,11 dms1hth,12,256,8 dmghhth,6,256 drs1hth,101,160 "
    "dua1hth,10,256,6 dua2hth,15,256,8 dughhth,6,256 e9a1hth,15,256,2 e9s1hth,15,256 "
    "e9s2hth,2,256,1 eca1hth,19,256,9 eca2hth,19,256,8 ecghhth,5,256 ega1hth,12,224,7 "
    "ega2hth,20,256,12 egghhth,7,232 egblhth,7,232 ehs3hth,21,256 ehs4hth,21,256 f0a1hth,13,160,8 "
    "f0a2hth,14,48 f0ghhth,6,120 faa1hth,10,256,7 faa2hth,15,256,8 fas1hth,24,256 fas2hth,18,256 "
    "faghhth,7,256 fablhth,5,256 fca1hth,15,256,9 fcghhth,9,256 fda1hth,15,256,8 fda2hth,13,256,9 "
    "fds1hth,16,256 fdghhth,4,256 fea11hs,12,256,8 fegh1hs,10,256 fka11hs,12,256,8 fkgh1hs,10,256 "
    "fms1hth,12,256 fra1hth,14,144,5 frs1hth,14,216,8 frghhth,4,128 fsa1hth,17,256,8 "
    "fsa2hth,17,256,12 fsghhth,5,256 fwa1hth,25,256,9 fwschth,17,256,11 fwghhth,10,256 "
    "g1a1hth,16,232,9 g1s1hth,16,128 g2a1hth,16,256,10 g2s1hth,16,160 g3a1hth,17,256,10 "
    "g3s1hth,16,168 g4a1hth,16,256,10 g4s1hth,15,104 gha1hth,8,256 ghghhth,8,256 "
    "gma12hs,20,256,12 gma22hs,16,256,8 gmgh2hs,6,256 gta1hth,5,256,0 gua1hth,16,256,11 "
    "gughhth,8,256 gya1hth,16,256,9 gya2hth,20,256,7 gyschth,16,256,9 gyghhth,6,256 "
    "gza1hth,16,208,10 hka1hth,23,240,10 hks1hth,11,208 hpa1hth,10,168,5 hps1hth,14,200,3 "
    "hpghhth,4,120 hra1hth,12,256 hrghhth,12,256 hxa1hth,12,256,8 hxs2hth,12,256 hza1hth,12,256,8 "
    "hzs2hth,12,256 ims1hth,12,256 ioa1hth,12,256,6 ioa2hth,17,256,9 ioghhth,6,256 "
    "ipa1hth,14,256,9 ipschth,14,256,9 ips1hth,16,256,7 ips2hth,14,144,11 ipghhth,5,256 "
    "iwa11hs,15,256,6 iwsc1hs,18,256,7 iwgh1hs,9,256 jas1hth,109,160 jas2hth,130,160 "
    "k9a1hth,2,256,1 k9a2hth,2,256,1 k9schth,2,256 k9s1hth,2,256,1 k9s2hth,2,256,1 "
    "k9s3hth,2,256,1 k9s4hth,2,256,1 k9ghhth,2,256 k9blhth,2,256 l3a1hth,16,184,6 "
    "l3a2hth,20,208,8,15 l3ghhth,6,128 lgs1hth,15,256 lgs2hth,15,256,0 m1s1hth,9,128 "
    "m2s1hth,9,128 m4a1hth,17,256,3 m5a1hth,11,216,6 m5a2hth,15,224,8 m5ghhth,5,168 "
    "m6a1hth,37,256,19 mgs1hth,20,144 mma1hth,18,256,9 mma2hth,16,256,6 mms1hth,19,256 "
    "mmghhth,6,256 moa1hth,12,224,7 moa2hth,26,256,12 moghhth,7,232 mpa1hth,18,192,6 "
    "mpa2hth,17,184,7 mpghhth,6,184 mqs1hth,31,256 ofs1hth,51,256 ora1hth,12,256 ors1hth,16,40 "
    "orghhth,12,256 osa1hth,14,208,7 osa2hth,16,192,11 oss1hth,16,192,5 oss2hth,13,208,6 "
    "osghhth,5,256 oxa1hth,9,160,3 oxa2hth,9,104,3 oxghhth,4,256 pba1hth,9,256 pms1hth,12,256 "
    "pna1hth,15,256,8 pna2hth,15,256,6 pnghhth,7,256 psa1hth,13,256 psghhth,13,256 "
    "pwa11ht,22,256,14 pwgh1ht,10,256 pwbl1ht,10,224 pwa1hth,22,256,16 pwghhth,10,256 "
    "pwblhth,10,224 rda1hth,16,256,9 rda2hth,20,256,7 rdschth,16,256,11 rdghhth,6,256 "
    "rea1hth,12,176,4 rea2hth,12,200,1 res1hth,15,120 reghhth,6,176 rga1hth,15,256,6 "
    "rgs1hth,21,256 rgghhth,6,256 s7a1hth,16,160,13 s7ghhth,6,168 sba1hth,18,256,12 "
    "sba2hth,10,256,5 sbschth,12,256 sbs1hth,12,256 sbghhth,6,256 sca1hth,16,256,8 "
    "sca2hth,14,256,10 scghhth,6,256 sda1hth,14,256,6 sda2hth,13,256,7 sdghhth,5,256 "
    "ses1hth,12,184 ses2hth,12,256 sia1hth,16,256,11 sia2hth,13,256,5 sighhth,6,256 "
    "ska11hs,16,224,10 ska21hs,16,224,9 sks11hs,12,128 skgh1hs,4,256 skbl1hs,4,224 "
    "ska1bow,16,200,13 sks1bow,12,128 skghbow,4,184 ska1hth,16,208,8 ska2hth,16,128,9 "
    "sks1hth,12,128 skghhth,4,184 skblhth,4,128 sla1hth,20,256,7 sla2hth,9,192,7 slghhth,16,256 "
    "sma1hth,18,256,12 sma2hth,10,256,2 sms1hth,12,256 smghhth,6,256 spa1hth,11,240,7 "
    "spa2hth,13,216,8 spghhth,7,240 sra1hth,15,200,7 sra2hth,15,224,10 srs1hth,11,256,5 "
    "srghhth,10,256 sta1hth,12,152,7 sts1hth,10,88 stghhth,6,96 suschth,12,256,8 sus1hth,8,256 "
    "sughhth,3,256 swa1hth,20,256,6 swghhth,8,256 tea1hth,15,208,1 tes1hth,21,208 teghhth,6,224 "
    "tga1hth,12,224,7 tga2hth,12,224,7 tgschth,10,152,5 tgs1hth,16,256 tgs3hth,10,208,6 "
    "tgs4hth,7,152,4 tgghhth,5,184 tgblhth,5,200 tha1hth,10,200,6 tha2hth,16,200,9 thghhth,4,208 "
    "tna1hth,20,200,13 tns1hth,13,200 tnghhth,4,256 tya1hth,12,256 tyghhth,12,256 "
    "uaa1hth,27,160,14 uma1fgt,16,256,10 ums3fgt,16,256 umghfgt,6,256 umblfgt,6,168 "
    "uma1hth,16,256,10 ums1hth,16,256,11 ums2hth,16,256,11 ums3hth,16,256 umghhth,6,256 "
    "umblhth,6,168 uma1mgk,16,256 ums1mgk,16,256,11 ums2mgk,16,256,11 ums3mgk,16,256 "
    "umghmgk,6,256 vaa1hth,14,176,9 vaschth,15,160,3 vaghhth,4,136 vca1hth,10,248,6 vcghhth,5,208 "
    "vda1hth,12,256,5 vds1hth,12,256 vds2hth,12,256 vdghhth,7,256 vka1hth,2,256 vkghhth,1,256 "
    "vma1hth,17,256,8 vms1hth,17,200,10 vmghhth,7,184 waa1hth,12,256 was1hth,108,256 "
    "waghhth,12,256 wfa1hth,13,176,9 wfa2hth,15,176,9 wfs1hth,13,72,3 wfghhth,7,256 wfblhth,6,136 "
    "wra1hth,18,256,12 wrschth,16,256,6 wrghhth,8,256 wwa1hth,10,120,5 wwschth,9,256,5 "
    "wws1hth,9,256 wwghhth,5,256 wxs1hth,91,176 x3ghhth,4,96 x4ghhth,4,256 xaa1hth,21,128,9 "
    "xas1hth,21,128 xrs1hth,61,120 xss1hth,31,256 xts1hth,51,256 xua1hth,14,120,7 "
    "xua2hth,14,128,6 xughhth,7,192 xvs1hth,36,120 xwghhth,4,128 xxa1hth,9,96,4 xxa2hth,11,88,4 "
    "xxghhth,5,256 xys1hth,26,160,24 yea1hth,12,256,5 yea2hth,18,256,9 yeghhth,6,256 "
    "zma1hth,16,256,9 zma2hth,16,256,9 zms1hth,16,80 zms2hth,24,128 zmghhth,5,152 "
    "zpa1hth,14,200,7 zps1hth,10,168,7 zpghhth,5,184 zza1hth,15,256,10 zza2hth,11,256,6 "
    "zzghhth,5,256 seq_act2guardjab,14,256,5,9 seq_ancientleap,17,256,5,11,13,14 "
    "seq_ancientwhirlwind,8,256,3,7 seq_andarielspray,18,256,4,5,6,7,8,9,10,11,12 "
    "seq_arcanetower,17,256,9 seq_baalinferno,16,256,11 seq_bearsmite,17,256,8 "
    "seq_bloodravencast,20,256,15 seq_brquickstrike,7,256,6 seq_chargesentry,15,256,2 "
    "seq_crlancerjab,23,256,7,11,15 seq_deathmaulerdig,35,256,13 seq_desertturret,9,256,1 "
    "seq_diablofirewall,18,256,9 seq_diablorun,22,256,5,6,7,8,9,10,11,12,13,18 "
    "seq_durielcharge,31,256,0,1,2,3,4,6,7,8,9,10,11,12,13,14,15,25 seq_durieljab,13,256,3,9,12 "
    "seq_durielsmite,10,256,7 seq_fethisraise,18,256 seq_fetishres,17,256,13 seq_firehit,10,256,5 "
    "seq_froghidden,3,256 seq_gargoyletrap,5,256,0 seq_genericspawner,33,256,15 "
    "seq_horrorarcticblast,14,256,9 seq_impinferno,14,256,12 seq_infernosentry,14,256,9 "
    "seq_leaperleap,20,256,1,7,9,11 seq_maggotdown,12,256,11 seq_maggotegg,14,256,9 "
    "seq_maggotlay,13,256,6 seq_maggotup,12,256,11 seq_mosquitonest,17,256,12 "
    "seq_mosquitoskill,26,256,17 seq_mummyres,16,256,13 seq_mummyspawn,20,256,19 "
    "seq_nestlay,31,256,25 seq_nihlathakarctic,15,256,10 seq_pinheadsmite,15,256,8 "
    "seq_queendeath,54,256,22,38,53 seq_reanimatedcharge,28,256,0,1,2,3,4,5,6,7,8,9,10,18 "
    "seq_sandraiderflurry,32,256,5,13,24 seq_scarabjab,13,256,3,9 "
    "seq_serpentcharge,14,256,0,1,2,3,4,5,6,7,9 seq_shamanresurrect,17,256,12 "
    "seq_siegebeastcharge,22,256,0,1,2,3,4,5,6,7,8,9,10,11,12,13,18 seq_skeletonraise,11,256 "
    "seq_summonerskill,8,256,7 seq_swarmmove,8,256,7 seq_swbladefury,17,256,9 "
    "seq_swdragonbreath,17,256,8,10,12,14 seq_swdragonflight,23,256,9,14 "
    "seq_swtigerfist,16,256,6,10 seq_tentaclesubmerge,13,256,0,1,2,3,9,10,11,12 "
    "seq_tentheadsubmerge,21,256,0,1,2,3,18,19,20 seq_tightspotguard,1,256,0 "
    "seq_undeadbestow,16,256,11 seq_vileres,17,256,10 seq_wakeofinferno,12,256,10 "
    "seq_wargoatmancleave,20,256,11";

std::map<std::string, Animation> read_counts() {
  std::map<std::string, Animation> all;
  for (const std::string& entry : words(published_counts)) {
    const std::vector<std::string_view> parts = split(entry, ',');
    const auto number = [&](std::size_t i) {
      return static_cast<int>(parse_integer(parts[i]).value_or(0));
    };
    Animation& animation = all[std::string(parts[0])] = {number(1), number(2)};
    for (std::size_t i = 3; i < parts.size(); ++i) animation.events.push_back(number(i));
  }
  return all;
}

}  // namespace

std::optional<Animation> stock_animation(const std::string& name) {
  static const std::map<std::string, Animation> all = read_counts();
  const auto found = all.find(name);
  return found != all.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace skirmish::pet
