#include "core/models/pet/layout.hpp"

#include "core/base/text.hpp"

namespace skirmish::d2 {
namespace {

class LayoutBuilder {
 public:
  LayoutBuilder(std::string name, std::string key) : layout{std::move(name), std::move(key), {}} {}

  /// `names` has spaces between them. A "#" stands for each number from 1 to `count`, and a "+" at
  /// the end for the three difficulties.
  LayoutBuilder& add(CellKind kind, std::string_view names, int count = 1) {
    for (const std::string_view pattern : split(names, ' ')) {
      for (int number = 1; number <= count; ++number) {
        std::string name(pattern);
        if (const std::size_t at = name.find('#'); at != std::string::npos) {
          name.replace(at, 1, std::to_string(number));
        }
        if (name.ends_with('+')) {
          name.pop_back();
          for (const char* suffix : {"(N)", "(H)"}) put(name + suffix, kind);
        }
        put(name, kind);
      }
    }
    return *this;
  }

  Layout layout;

 private:
  void put(const std::string& name, CellKind kind) {
    layout.columns[lowercase(name)] = {name, kind};
  }
};

}  // namespace

const std::vector<Layout>& layouts() {
  using enum CellKind;
  static const std::vector<Layout> all{
      LayoutBuilder("monstats", "Id")
          .add(name, "MonStatsEx AI SkillDamage MissA1 MissA2 MissS1")
          .add(number, "Velocity Run Level+ threat aidel+ aidist+ boss primeevil petIgnore")
          .add(number, "rangedtype Drain+ ResDm+ ResMa+ ResFi+ ResLi+ ResCo+ ResPo+ DamageRegen")
          .add(number, "ToBlock+ NoShldBlock ShieldBlockOverride")
          .add(number, "noRatio Crit minHP maxHP MinHP(N) MaxHP(N) MinHP(H) MaxHP(H) AC+")
          .add(number, "A1MinD+ A1MaxD+ A1TH+ A2MinD+ A2MaxD+ A2TH+ S1MinD+ S1MaxD+ S1TH+")
          .add(number, "aip#+", 6)
          .add(number, "aip7 aip7(N)")
          .add(name, "Skill# Sk#mode", monster_skills)
          .add(number, "Sk#lvl", monster_skills)
          .add(name, "El#Mode El#Type", 3)
          .add(number, "El#Pct+ El#MinD+ El#MaxD+", 3)
          .layout,
      LayoutBuilder("monstats2", "Id")
          .add(number, "SizeX MeleeRng mRN corpseSel isAtt")
          .add(name, "SHv")
          .layout,
      LayoutBuilder("skills", "skill")
          .add(number, "reqlevel aitype aibonus TargetCorpse TargetAlly TargetPet repeat passive")
          .add(number, "progressive finishing prgdam srvdofunc ToHit LevToHit Kick HitShift SrcDam")
          .add(number, "MinDam MaxDam EMin EMax ELen")
          .add(number, "MinLevDam# MaxLevDam# EMinLev# EMaxLev#", 5)
          .add(number, "ELevLen#", 3)
          .add(number, "Param#", 20)
          .add(name, "EType aurastate auratargetstate summon pettype srvmissile srvmissilea")
          .add(formula, "auralencalc aurarangecalc perdelay petmax ToHitCalc")
          .add(formula, "DmgSymPerCalc EDmgSymPerCalc ELenSymPerCalc")
          .add(formula, "calc#", 10)
          .add(name, "sumskill#", summon_skills)
          .add(formula, "sumsk#calc", summon_skills)
          .add(name, "aurastat#", aura_stats)
          .add(formula, "aurastatcalc#", aura_stats)
          .add(name, "passivestat#", passive_stats)
          .add(formula, "passivecalc#", passive_stats)
          .layout,
      LayoutBuilder("missiles", "Missile")
          .add(number, "Vel Range LevRange Size HitShift SrcDamage ApplyMastery")
          .add(number, "MinDamage MaxDamage EMin EMax ELen")
          .add(number, "MinLevDam# MaxLevDam# MinELev# MaxELev# Param#", 5)
          .add(number, "ELevLen#", 3)
          .add(name, "Skill EType SubMissile1 HitSubMissile1")
          .add(formula, "DmgSymPerCalc EDmgSymPerCalc")
          .layout,
      LayoutBuilder("states", "state").add(number, "group").layout,
      LayoutBuilder("pettype", "pet type").add(number, "pool basemax warp").layout,
      LayoutBuilder("monlvl", "Level")
          .add(number, "HP+ DM+ AC+ TH+ L-HP+ L-DM+ L-AC+ L-TH+")
          .layout,
  };
  return all;
}

}  // namespace skirmish::d2
