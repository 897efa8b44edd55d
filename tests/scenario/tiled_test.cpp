#include "core/scenario/load/tiled/tiled.hpp"
#include "core/document/record.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

class Tiled : public Cli {
 protected:
  /// With tiles of 32 by 16 pixels.
  static std::string tmx(const std::string& layers,
                         const std::string& attributes = "width='3' height='2'") {
    return fmt::format("<?xml version='1.0'?>\n<map tilewidth='32' tileheight='16' {}>\n{}</map>",
                       attributes, layers);
  }

  tiled::Imported read(const std::string& text, const std::string& name = "m.tmx") {
    return tiled::import_map(write_file(at(name), text), {}, warnings);
  }

  std::string rows(const std::string& text, const std::string& name = "m.tmx") try {
    return join(names_of(read(text, name).rows.children(), &Value::as_text), " ");
  } catch (const InputError& error) {
    return error.what();
  }

  std::string places(const std::string& objects,
                     const std::string& attributes = "width='9' height='9'") {
    return print_inline(read(tmx("<objectgroup>" + objects + "</objectgroup>", attributes)).places);
  }

  Warnings warnings;
};

// The cells are 0, 7, 0, a flipped 1, 0, and a flipped 0.
TEST_F(Tiled, EveryEncodingGivesTheSameWalls) {
  for (const auto& [compression, data] : std::initializer_list<std::pair<const char*, const char*>>{
           {"", "AAAAAAcAAAAAAAAAAQAAgAAAAAAAAACA"},
           {"zlib", "eJxjYGBgYGeAAEYGhgYoswEABbABCQ=="},
           {"gzip", "H4sIAAAAAAACA2NgYGBgZ4AARgaGBiizAQCzo81SGAAAAA=="},
           {"zstd", "KLUv/QBYwQAAAAAAAAcAAAAAAAAAAQAAgAAAAAAAAACA"}}) {
    EXPECT_EQ(
        rows(tmx(fmt::format("<layer name='walls' width='3' height='2'><data encoding='base64' "
                             "compression='{}'>\r\n   {}\r\n  </data></layer>",
                             compression, data))),
        ".#. #..");
    EXPECT_EQ(
        rows(fmt::format(R"({{"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": [
      {{"type": "tilelayer", "name": "WALLS", "width": 3, "height": 2, "encoding": "base64",
        "compression": "{}", "data": "{}"}}]}})",
                         compression, data),
             "m.tmj"),
        ".#. #..");
  }
  for (const char* data :
       {"<data encoding='csv'>\n0,7,0,\n2147483649,0,2147483648\n</data>",
        "<data><tile/><tile gid='7'/><tile/><tile gid='1'/><tile/><tile/></data>"})
    EXPECT_EQ(rows(tmx(fmt::format("<layer name='Walls' width='3' height='2'>{}</layer>", data))),
              ".#. #..");
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tiled, WallsWinOverSafeAndAGroupPassesItsNameOn) {
  EXPECT_EQ(
      rows(R"({"type": "map", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
    {"type": "tilelayer", "name": "ground", "width": 3, "height": 1, "data": [1, 1, 1]},
    {"type": "group", "name": "Walls", "layers": [
      {"type": "tilelayer", "name": "rocks", "visible": false, "width": 3, "height": 1, "data": [1, 0, 0]}]},
    {"type": "tilelayer", "name": " Safe ", "width": 3, "height": 1, "data": [1, 1, 0]}]})",
           "m.tmj"),
      "#+.");
}

TEST_F(Tiled, AMapWithoutWallsSaysWhichLayersItHas) {
  EXPECT_EQ(rows(tmx("<layer name='Collision'/>")), "... ...");
  EXPECT_THAT(warnings, ElementsAre(testing::Field(&Finding::message,
                                                   HasSubstr(R"(the map has "Collision")"))));
}

TEST_F(Tiled, AnInfiniteMapReachesAsFarAsItsTiles) {
  const std::string map = tmx(R"(<layer name="walls"><data encoding="csv">
    <chunk x="-2" y="0" width="2" height="2">0,1,0,0</chunk><chunk x="2" y="0" width="2" height="2">0,0,1,0</chunk>
    </data></layer><objectgroup><object name="gate" x="5" y="5"/></objectgroup>)",
                              "infinite='1' width='99' height='99'");
  EXPECT_EQ(rows(map), "#... ...#");
  EXPECT_EQ(print_inline(read(map).places), "{ gate = [1, 0] }");
}

TEST_F(Tiled, ShapesOnTheWallsLayerTakeTheTilesThatTheyCover) {
  const auto walls = [&](const std::string& object) {
    return rows(
        tmx("<objectgroup name='walls'>" + object + "</objectgroup>", "width='4' height='4'"));
  };
  EXPECT_EQ(walls("<object x='32' y='16' width='64' height='16'/>"), ".... .##. .... ....");
  EXPECT_EQ(walls("<object x='0' y='0' width='128' height='64'><ellipse/></object>"),
            ".##. #### #### .##.");
  EXPECT_EQ(walls("<object x='0' y='0'><polygon points='0,0 100,0 0,50'/></object>"),
            "###. ##.. #... ....");
  EXPECT_EQ(walls("<object width='64' height='64'><text>a note</text></object>"),
            ".... .... .... ....");
  EXPECT_EQ(walls("<object x='32' y='0' width='2' height='48'/>"), ".#.. .#.. .#.. ....");
  EXPECT_EQ(walls("<object x='5' y='5'><polyline points='0,0 70,0 70,20'/></object>"),
            "###. ..#. .... ....");
  EXPECT_EQ(walls("<object x='32' y='0' width='48' height='32' rotation='90'/>"),
            "#... #... #... ....");
}

TEST_F(Tiled, NamedObjectsArePlaces) {
  EXPECT_EQ(places("<object name='point' x='70' y='40'><point/></object><object x='1' y='1'/>"
                   "<object name='room' x='32' y='16' width='96' height='48'/>"
                   "<object name='tall' gid='1' x='64' y='64' width='32' height='48'/>"
                   "<object name='way' x='16' y='8'><polyline points='0,0 64,16'/></object>"
                   "<object name='orcs' x='0' y='0'/><object name='orcs' x='32' y='0'/>"),
            "{ point = [2, 2], room = [2, 2], tall = [2, 3], way = [[0, 0], [2, 1]], orcs = [[0, "
            "0], [1, 0]] }");
  EXPECT_EQ(
      places("<object name='a' x='40' y='24'/>", "orientation='isometric' width='9' height='9'"),
      "{ a = [2, 1] }");
}

TEST_F(Tiled, APlaceGoesByItsTemplateItsTilesetAndItsLayersOffsets) {
  write_file(at("parts/set.tsj"), R"({"type": "tileset", "objectalignment": "topleft"})");
  write_file(at("parts/orc.tx"),
             "<template><tileset firstgid='1' source='set.tsj'/>"
             "<object name='orc' gid='1' width='32' height='16'/></template>");
  EXPECT_EQ(
      print_inline(read(tmx("<group offsetx='32'><objectgroup offsety='16'>"
                            "<object template='parts/orc.tx' x='32' y='0'/></objectgroup></group>"))
                       .places),
      "{ orc = [2, 1] }");
}

// Cell [0, 1] is the lower right neighbour of [0, 0] and the lower left one of [1, 0].
TEST_F(Tiled, AStaggeredMapIsTurnedSoThatNeighboursStayNeighbours) {
  const std::string staggered =
      "orientation='staggered' staggeraxis='y' staggerindex='odd' width='2' height='2'";
  EXPECT_EQ(places("<object name='a' x='16' y='8'/><object name='b' x='32' y='14'/><object "
                   "name='c' x='48' y='8'/>",
                   staggered),
            "{ a = [0, 1], b = [1, 1], c = [1, 0] }");
  EXPECT_EQ(rows(tmx("", staggered)), "#.. ..#");
  warnings.clear();
  EXPECT_EQ(places("<object name='a' x='33' y='20'/>",
                   "orientation='hexagonal' hexsidelength='8' width='2' height='2'"),
            "{ a = [0, 1] }");
  EXPECT_EQ(warnings.at(0).code, "approximated");
}

TEST_F(Tiled, FaultsNameTheLineOrTheLayer) {
  const auto walls = [&](const std::string& data) {
    return rows(tmx("<layer name='walls' width='3' height='2'>\n" + data + "</layer>"));
  };
  EXPECT_THAT(
      walls("<data encoding='csv'>1,2</data>"),
      HasSubstr(R"(m.tmx:4: in "walls", there are 2 tiles, but the width and height make 6)"));
  EXPECT_THAT(walls("<data encoding='csv'>1,x</data>"), HasSubstr(R"("x" is no number of a tile)"));
  EXPECT_THAT(walls("<data encoding='base64' compression='zlib'>AAAA</data>"),
              HasSubstr("damaged"));
  EXPECT_THAT(walls("<data encoding='base64' compression='lz4'>AAAA</data>"),
              HasSubstr(R"("lz4" is unknown)"));
  EXPECT_THAT(walls("<data>"), HasSubstr("m.tmx:4: bad XML"));
  EXPECT_THAT(rows(tmx("", "width='5000' height='2'")), HasSubstr("from 1 to 4096"));
  EXPECT_THAT(rows("{\n\"layers\": [,", "m.tmj"), HasSubstr("m.tmj:2: bad JSON"));
  EXPECT_THAT(rows("<tileset/>"), HasSubstr("not a map"));
}

TEST_F(Tiled, SpawnsAndOrdersTakePlacesAndTheReplayStandsAlone) {
  write_file(
      at("m.TMX"),
      tmx(R"(<objectgroup name="walls"><object name="rock" x="0" y="0" width="32" height="16"/></objectgroup>
    <objectgroup><object name="gate" x="40" y="20"/><object name="posts" x="200" y="100"/>
    <object name="posts" x="232" y="100"/></objectgroup>)",
          "width='9' height='9'"));
  const Sets sets{"map={ file = 'm.TMX', places.well = [4, 1] }", "spawn.a.at=gate",
                  "spawn.b.at=posts",
                  "script=[{ tick = 0, unit = 'a', do = 'move', to = 'well' },"
                  "{ tick = 0, unit = 'b#0', do = 'patrol', points = ['gate', [1, 5]] }]"};
  Fight fight(load_file(pair, sets));
  EXPECT_EQ(fight.run(0).tile("b#1"), (Tile{7, 6}));
  EXPECT_EQ(fight.events("spawn").size(), 3U);
  EXPECT_EQ(fight.run(15).tile("a"), (Tile{4, 1}));

  Sets run{"run", pair};
  for (const std::string& one : sets) run = run + Sets{"--set", one};
  EXPECT_THAT(command(run + Sets{"--set", "spawn.a.at=gaet"}).err,
              HasSubstr(R"(unknown place "gaet"; did you mean "gate"?)"));
  EXPECT_THAT(command(run + Sets{"--set", "spawn.a.at=rock"}).err, HasSubstr("in a wall"));
  EXPECT_THAT(command(run + Sets{"--set", "script.0.to=posts"}).err,
              HasSubstr(R"(has 2 points, and "to" takes one)"));
  EXPECT_THAT(
      command(Sets{"shrink"} + Sets(run.begin() + 1, run.end()) +
              Sets{"--failing", "--set", "expect=[{ event = 'spawn', unit = 'b', max = 0 }]",
                   "--out", at("small.toml")})
          .out,
      HasSubstr("units 3 -> 1"));
  ASSERT_EQ(command(run + Sets{"--out", at("out")}).code, 0);
  std::filesystem::remove(at("m.TMX"));
  EXPECT_EQ(command({"verify", at("out/replays/pair/1.skr")}).code, 0);
}

}  // namespace skirmish::test
