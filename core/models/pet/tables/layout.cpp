#include "core/models/pet/tables/layout.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace skirmish::d2 {
namespace {

using enum CellKind;
using Form = Layout::Form;

/// Lists of names have spaces between them, and a "~" for a space within a name.
class LayoutBuilder {
 public:
  LayoutBuilder(std::string table, std::vector<std::string> keys, Form form = Form::named)
      : layout{std::move(table), std::move(keys), form} {
    inert("eol");
  }

  /// Columns that rules read wherever they matter. A "#" stands for each number from 1 to `count`,
  /// and a "+" at the end for the three difficulties.
  LayoutBuilder& add(CellKind kind, std::string_view names, int count = 1) {
    return watch(kind, names, "", count);
  }

  /// Columns that are reported, with their effect in the game, unless a rule reads them.
  LayoutBuilder& watch(CellKind kind, std::string_view names, const char* effect, int count = 1) {
    for (const std::string& pattern : names_in(names)) {
      for (int i = 1; i <= count; ++i) {
        std::string column = pattern;
        if (const std::size_t at = column.find('#'); at != std::string::npos)
          column.replace(at, 1, std::to_string(i));
        if (column.ends_with('+')) {
          column.pop_back();
          for (const char* suffix : {"(N)", "(H)"}) put({column + suffix, kind, effect});
        }
        put({column, kind, effect});
      }
    }
    return *this;
  }

  LayoutBuilder& inert(std::string_view names) {
    for (const std::string& column : names_in(names)) layout.inert.insert(lowercase(column));
    return *this;
  }

  Layout layout;

 private:
  static std::vector<std::string> names_in(std::string_view list) {
    std::vector<std::string> names = words(list);
    for (std::string& one : names) std::ranges::replace(one, '~', ' ');
    return names;
  }

  void put(const Column& column) { layout.columns[lowercase(column.name)] = column; }
};

Layout monstats() {
  return LayoutBuilder("monstats", {"Id"}, Form::numbered)
      .add(name, "MonStatsEx MonProp AI Code SkillDamage MissA1 MissA2 MissC MissSQ")
      .add(name, "MissS#", 4)
      .add(number, "Velocity Run Level+ threat aidel+ aidist+ boss primeevil petIgnore")
      .add(number, "rangedtype inventory killable switchai noAura coldeffect+")
      .add(number, "Drain+ ResDm+ ResMa+ ResFi+ ResLi+ ResCo+ ResPo+ DamageRegen")
      .add(number, "ToBlock+ NoShldBlock ShieldBlockOverride")
      .add(number, "noRatio Crit minHP maxHP MinHP(N) MaxHP(N) MinHP(H) MaxHP(H) AC+")
      .add(number, "A1MinD+ A1MaxD+ A1TH+ A2MinD+ A2MaxD+ A2TH+ S1MinD+ S1MaxD+ S1TH+")
      .add(number, "aip#+", 6)
      .add(number, "aip7 aip7(N)")
      .add(name, "Skill# Sk#mode", monster_skills)
      .add(number, "Sk#lvl", monster_skills)
      .add(name, "El#Mode El#Type", 3)
      .add(number, "El#Pct+ El#MinD+ El#MaxD+ El#Dur+", 3)
      .watch(number, "deathDmg", "hurts those around the monster when it dies")
      .watch(number, "SplEndDeath", "does something at the monster's death, such as leave another")
      .watch(number, "SplEndGeneric SplGetModeChart", "changes how some of the monster's modes run")
      // Names, looks, sounds and rewards.
      .inert(
          "hcIdx NextInClass TransLvl NameStr DescStr MonSound UMonSound SplClientEnd SendSkills")
      .inert("Exp neverCount TCQuestId TCQuestCP TreasureClass TreasureClassChamp")
      .inert("TreasureClassUnique TreasureClassQuest TreasureClassDesecrated TreasureClassHerald")
      .inert("TreasureClassDesecratedChamp TreasureClassDesecratedUnique")
      // Who appears where, with whom and on which side. The scenario says all that.
      .inert("enabled placespawn spawn spawnx spawny spawnmode minion SetBoss BossXfer PartyMin")
      .inert("PartyMax MinGrp MaxGrp sparsePopulate Rarity isSpawn genericSpawn Align nomultishot")
      .inert("CannotDesecrate CannotHerald npc interact inTown")
      // The map has no doors, and no ground that only a flier can cross.
      .inert("opendoors flying")
      // These matter only to AIs, skills, stats and items that are themselves reported.
      .inert("aip zoo isMelee BaseId MonType lUndead hUndead demon nopreventmonsterheal")
      .inert("rightArmItemType leftArmItemType canNotUseTwoHandedItems")
      .layout;
}

Layout monstats2() {
  return LayoutBuilder("monstats2", {"Id"})
      .add(number, "SizeX MeleeRng HitClass mRN mGH mBL mKB corpseSel isAtt small large InfernoLen")
      .add(name, "SHv BaseW SpawnUniqueMod")
      .watch(number, "inert", "keeps the monster from attacking")
      .watch(number, "objCol deadCol", "blocks the way, with more than the living monster's body")
      .watch(number, "A1mv A2mv SCmv S1mv S2mv S3mv S4mv", "lets the monster move in that mode")
      // Looks and selection. The game takes both sides of a monster's size from SizeX.
      .inert("Height OverlayHeight pixHeight SizeY HDv TRv LGv Rav Lav RHv LHv Sv HD TR LG RA LA")
      .inert("RH LH SH S TotalPieces mDT mNU mWL mA mSC mS mDD mSQ dDT dNU dWL dGH dA dBL dSC dS")
      .inert("dDD dKB dSQ dRN noGfxHitTest htTop htLeft htWidth htHeight automapCel noMap noOvly")
      .inert("isSel alSel noSel shiftSel critter unflatDead Shadow noUniqueShift compositeDeath")
      .inert("localBlood Bleed Light light-r light-g light-b Utrans InfernoAnim InfernoRollback")
      .inert("Heart BodyPart spawnCol restore limitCorpses")
      // These matter only to skills that are themselves reported.
      .inert("revive soft ResurrectMode ResurrectSkill")
      .layout;
}

Layout skills() {
  return LayoutBuilder("skills", {"skill"}, Form::numbered)
      .add(number, "reqlevel aitype aibonus TargetCorpse TargetAlly TargetPet repeat passive aura")
      .add(number, "progressive finishing prgdam srvstfunc srvdofunc ToHit LevToHit Kick HitShift")
      .add(number, "MaxDam EMax ELen aurafilter immediate UseAttackRate LineOfSight alwayshit")
      .add(number, "ResultFlags HitClass sumumod")
      .add(number, "MinLevDam# MaxLevDam# EMinLev# EMaxLev#", 5)
      .add(number, "ELevLen#", 3)
      .add(number, "Param#", 20)
      .add(number, "auraeventfunc#", aura_events)
      .add(name, "EType pettype passivestate monanim")
      .add(formula, "auralencalc aurarangecalc perdelay petmax ToHitCalc")
      .add(formula, "DmgSymPerCalc EDmgSymPerCalc ELenSymPerCalc")
      .add(formula, "calc#", 10)
      .add(name, "sumskill#", summon_skills)
      .add(formula, "sumsk#calc", summon_skills)
      .add(formula, "aurastatcalc#", aura_stats)
      .add(formula, "passivecalc#", passive_stats)
      .watch(number, "SrcDam", "adds that share of the user's own blow to the skill's damage")
      .watch(number, "MinDam EMin", "gives the skill damage of its own")
      .watch(name, "srvmissile srvmissilea", "fires that missile")
      .watch(name, "summon", "summons that monster")
      .watch(name, "aurastate auratargetstate", "gives that state")
      .watch(name, "aurastat#", "gives that stat with the skill's state", aura_stats)
      .watch(name, "passivestat#", "gives that stat to the skill's user", passive_stats)
      .watch(name, "auraevent#", "makes the skill's state react to that event", aura_events)
      .watch(name, "auratgtevent passiveevent", "makes the skill's state react to that event")
      .watch(name, "passiveitype", "limits the skill's passive stats to that type of item")
      .watch(number, "passivereqweaponcount", "limits the skill's passive stats by weapons held")
      .watch(number, "srvprgfunc#", "releases missiles or a burst with so many charges", 3)
      .watch(number, "prgchargestocast", "needs so many charges before the skill can be used")
      .watch(number, "prgchargesconsumed", "spends only so many charges, and not all")
      .watch(number, "srvstopfunc", "runs a routine when the skill ends")
      .watch(number, "lob", "throws the missile in an arc, over what stands between")
      .watch(number, "periodic", "repeats the skill for as long as its state lasts")
      .watch(number, "requirespettype", "needs a pet of the skill's pet type")
      .watch(number, "HitFlags", "changes which kinds of damage the blow rolls")
      // Looks, sounds, prices and the skill tree.
      .inert(
          "Id charclass skilldesc useServerMissilesOnRemoteClients srvoverlay sumoverlay summode")
      .inert(
          "stsuccessonly stsound stsoundclass stsounddelay weaponsnd dosound dosound~a dosound~b")
      .inert(
          "tgtoverlay tgtsound prgoverlay prgsound castoverlay cltoverlaya cltoverlayb cltstfunc")
      .inert("cltdofunc cltstopfunc cltprgfunc cltmissile cltmissilea cltmissileb cltmissilec")
      .inert("cltmissiled cltcalc warp enhanceable attackrank skpoints maxlvl reqstr reqdex reqint")
      .inert("reqvit reqskill InGame general scroll cost~mult cost~add")
      // These bind only players: their controls, items, animations, mana and casting delays.
      .inert(
          "range weapsel requiresweapon itypea etypea itypeb etypeb anim seqtrans seqnum seqinput")
      .inert("durability decquant noammo TargetableOnly SearchEnemyXY SearchEnemyNear SearchOpenXY")
      .inert("SelectProc TargetItem AttackNoMana TgtPlaceCheck KeepCursorStateOnKill leftskill")
      .inert("ContinueCastUnselected ClearSelectedOnHold ItemEffect ItemCltEffect ItemTgtDo")
      .inert("ItemTarget ItemUseRestrict ItemCheckStart ItemCltCheckStart ItemCastSound rightskill")
      .inert("ItemCastOverlay restrict State delay localdelay globaldelay usemanaondo startmana")
      .inert("minmana manashift mana lvlmana interrupt InTown checkfunc nocostinstate")
      // These are settings of routines and events that are themselves reported.
      .inert("srvmissileb srvmissilec prgstack prgcalc periodicClearAura auratgteventfunc")
      .inert("passiveeventfunc")
      .layout;
}

Layout missiles() {
  return LayoutBuilder("missiles", {"Missile"}, Form::numbered)
      .add(number, "pSrvDoFunc pSrvHitFunc pSrvDmgFunc Vel VelLev Range LevRange Activate Size")
      .add(number, "CollideType CollideKill LastCollide NextHit NextDelay ToHit AlwaysExplode")
      .add(number, "GetHit KnockBack MissileSkill ResultFlags HitFlags HitClass DamageRate")
      .add(number, "HitShift SrcDamage ApplyMastery MinDamage MaxDamage EMin EMax ELen")
      .add(number, "MinLevDam# MaxLevDam# MinELev# MaxELev# Param#", 5)
      .add(number, "ELevLen# sHitPar#", 3)
      .add(number, "dParam#", 2)
      .add(name, "Skill EType SubMissile1")
      .add(name, "HitSubMissile#", 4)
      .add(formula, "DmgSymPerCalc EDmgSymPerCalc DmgCalc1")
      .watch(number, "Accel", "changes the missile's speed as it flies")
      .watch(number, "CollideFriend", "lets the missile hit its owner's friends")
      .watch(number, "SrcTown", "ends the missile when its owner is in town")
      .watch(number, "Holy", "limits the missile's damage to some kinds of monster")
      .watch(number, "SrcMissDmg", "adds a share of the damage of the missile that left this one")
      // Looks and sounds.
      .inert("Id pCltDoFunc pCltHitFunc CltCalc CltParam CHitCalc cHitPar Light Flicker Red Green")
      .inert(
          "Blue InitSteps LoopAnim CelFile animrate AnimLen AnimSpeed RandStart SubLoop SubStart")
      .inert("SubStop ClientCol ClientSend xoffset yoffset zoffset CltSrcTown SoftHit Trans")
      .inert("NumDirections LocalBlood TravelSound HitSound ProgSound ProgOverlay ExplosionMissile")
      .inert("CltSubMissile CltHitSubMissile SpecialSetup Explosion")
      // Players' ammunition and two-handed weapons (Half2HSrc). Nothing is hurt in town.
      .inert("Qty HalfHSrc Town")
      // These matter only to routines, states, stats and modifiers that are themselves reported.
      .inert("SrvCalc SHitCalc SubMissile MaxVel Collision CanDestroy NoUniqueMod NoMultiShot")
      .inert("CanSlow ReturnFire Pierce")
      .layout;
}

Layout states() {
  return LayoutBuilder("states", {"state"})
      .add(number, "group curse life")
      .watch(number, "remhit", "ends the state when its bearer is hit")
      .watch(number, "meleeonly", "turns the bearer's attacks into melee")
      .watch(number, "srvactivefunc", "runs a skill's routine in every frame of the state")
      .watch(number, "canstack", "lets the state stack with itself")
      .watch(number, "udead", "keeps skills from using the bearer's corpse")
      // Looks, sounds and experience.
      .inert(
          "id nosend transform aura active disguise attblue damblue armblue rfblue rlblue rcblue")
      .inert("stambarblue rpblue attred damred armred rfred rlred rcred rpred exp plrstaydeath")
      .inert("monstaydeath bossstaydeath hide hidedead shatter green blue pgsv nooverlays bossinv")
      .inert("notondead overlay pgsvoverlay castoverlay removerlay stat setfunc remfunc missile")
      .inert(
          "skill itemtype itemtrans colorpri colorshift light-r light-g light-b onsound offsound")
      .inert("gfxtype gfxclass cltevent clteventfunc cltactivefunc vfxweaponstate immed noclear")
      // These matter only to players, or to skills and stats that are themselves reported.
      .inert("restrict curable sunderfull sunder-res-reduce")
      .layout;
}

Layout pettype() {
  return LayoutBuilder("pettype", {"pet type"})
      .add(number, "pool basemax warp range group")
      .inert("idx partysend unsummon automap name drawhp icontype baseicon mclass micon")
      .inert("overridename")
      .layout;
}

Layout hireling() {
  return LayoutBuilder("hireling", {"Version", "Id", "Level"})
      .add(number, "Class Difficulty HP HP/Lvl Defense Def/Lvl Str Str/Lvl Dex Dex/Lvl AR AR/Lvl")
      .add(number, "Dmg-Min Dmg-Max Dmg/Lvl Resist Resist/Lvl ResistFire ResistFire/Lvl ResistCold")
      .add(number, "ResistCold/Lvl ResistLightning ResistLightning/Lvl ResistPoison")
      .add(number, "ResistPoison/Lvl")
      .add(name, "Skill#", hireling_skills)
      .add(number, "Mode# Level# LvlPerLvl#", hireling_skills)
      // Names, looks, prices, experience and what may be equipped.
      .inert(
          "Hireling SubType Act Seller NameFirst NameLast Gold Exp/Lvl Share HireDesc WType Head")
      .inert("Torso Weapon Shield HiringMaxLevelDifference resurrectcostmultiplier")
      .inert("resurrectcostdivisor resurrectcostmax equivalentcharclass")
      // Only the Hireable AI reads these, and it is itself reported.
      .inert("DefaultChance Chance ChancePerLvl")
      .layout;
}

Layout difficultylevels() {
  return LayoutBuilder("difficultylevels", {"Name"}, Form::numbered)
      .add(number, "ResistPenalty MonsterSkillBonus MonsterFreezeDivisor MonsterColdDivisor")
      .add(number, "AiCurseDivisor ChampionDamageBonus StaticFieldMin MercenaryMaxStunLength")
      .add(number, "MercenaryDamagePercentVSPlayer MercenaryDamagePercentVSMercenary")
      .add(number,
           "MercenaryDamagePercentVSBoss HireableBossDamagePercent PetDamagePercentVSPlayer")
      .add(number, "PrimeEvilDamagePercentVSPlayer PrimeEvilDamagePercentVSMercenary")
      .add(number, "PrimeEvilDamagePercentVSPet")
      // Rewards, games without the expansion, and players, whose blows are the scenario's own.
      .inert("DeathExpPenalty GambleRare GambleSet GambleUnique GambleUber GambleUltra")
      .inert("UberCodeOddsNormal UberCodeOddsGood UltraCodeOddsNormal UltraCodeOddsGood")
      .inert("ResistPenaltyNonExpansion PlayerDamagePercentVSPlayer PlayerDamagePercentVSMercenary")
      .inert("PlayerDamagePercentVSPrimeEvil PlayerHitReactBufferVSPlayer")
      .inert("PlayerHitReactBufferVSMonster")
      // The game takes ChampionDamageBonus for uniques too.
      .inert("UniqueDamageBonus")
      // These matter only to stats and death explosions that are themselves reported.
      .inert("LifeStealDivisor ManaStealDivisor MonsterCEDamagePercent")
      .inert("MonsterFireEnchantExplosionDamagePercent")
      .layout;
}

}  // namespace

bool Layout::is_inert(std::string_view column) const {
  std::string stem = lowercase(column);
  if (stem.ends_with("(n)") || stem.ends_with("(h)")) stem.resize(stem.size() - 3);
  std::erase_if(stem, [](char c) { return c >= '0' && c <= '9'; });
  // The game looks columns up by name, and a "*" marks a comment.
  return column.empty() || column.starts_with('*') || inert.contains(std::string(trim(stem)));
}

const std::vector<Layout>& layouts() {
  static const std::vector<Layout> all{
      monstats(),
      monstats2(),
      skills(),
      missiles(),
      states(),
      pettype(),
      LayoutBuilder("monlvl", {"Level"})
          .add(number, "HP+ DM+ AC+ TH+ L-HP+ L-DM+ L-AC+ L-TH+")
          .inert("XP L-XP")
          .layout,
      hireling(),
      difficultylevels(),
      // All but the constants are about which modifiers a monster may draw.
      LayoutBuilder("monumod", {"uniquemod"}, Form::numbered)
          .add(number, "constants")
          .inert("id enabled version xfer champion fPick fInit exclude cpick upick")
          .layout,
      LayoutBuilder("monprop", {"Id"})
          .add(name, "prop# prop#~(N) prop#~(H)", monster_properties)
          .add(number, "min# min#~(N) min#~(H) max# max#~(N) max#~(H)", monster_properties)
          .add(number, "chance# chance#~(N) chance#~(H)", monster_properties)
          .inert("par")  // Only properties that are themselves reported have one.
          .layout,
      LayoutBuilder("monseq", {"sequence"}, Form::sequences)
          .add(number, "frames")
          .add(frames, "events")
          .inert("mode frame dir event")
          .layout,
      LayoutBuilder("animdata", {}, Form::animations)
          .add(number, "frames speed")
          .add(frames, "events")
          .layout,
  };
  return all;
}

}  // namespace skirmish::d2
