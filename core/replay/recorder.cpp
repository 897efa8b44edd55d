#include "core/replay/recorder.hpp"

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/version.hpp"

namespace skirmish::replay {
namespace {

// So many rows are copied at a time.
constexpr std::size_t rows_in_cache = 512;
constexpr std::size_t rows_for_helper = 8192;
// A batch is handed over at the end of a tick if it has the first, and at once if the second.
constexpr std::size_t batch_bytes = std::size_t{256} << 10U;
constexpr std::size_t most_batch_bytes = std::size_t{16} << 20U;
constexpr std::size_t most_units_in_spare_gear = 1024;

TickHash hash_of_tick(const Simulation& simulation) {
  return {simulation.tick_hash().behaviour, simulation.mind_event_hash()};
}

bool is_kept(const FieldInfo& field, Detail detail) {
  if (detail == Detail::full || field.aspect == Aspect::behaviour || field.name == "reason")
    return true;
  return detail == Detail::reasons &&
         (field.explains || field.name == "walking" || field.name == "goal");
}

Header header_of(const Simulation& simulation, Detail detail) {
  const Scenario& scenario = simulation.world().scenario();
  Header header{
      scenario.name,     simulation.world().seed(), scenario.tick_ms,         build_name(),
      scenario.resolved, simulation.fields(),       scenario.symbols.names(), {},
      rules_revision};
  for (const MetricRow& row : scenario.metrics.rows)
    header.metrics.push_back(
        {scenario.metrics.name(row), 0, scenario.metrics.metrics[row.metric].scale()});
  std::erase_if(header.fields, [&](const FieldInfo& field) { return !is_kept(field, detail); });
  return header;
}

}  // namespace

std::vector<std::vector<CellPlace>> sources_of(const AnyTable& table, Detail detail) {
  std::vector<std::vector<CellPlace>> groups;
  std::size_t place = 0;
  for (const FieldInfo& field : table.fields()) {
    for (std::size_t part = 0;
         is_kept(field, detail) && part < (field.list ? 1 : field.parts.size()); ++part) {
      if (groups.empty() || groups.back().size() == Group::most_slots) groups.emplace_back();
      groups.back().push_back(table.shape().places[place + part]);
    }
    place += field.list ? 1 : field.parts.size();
  }
  return groups;
}

bool Recorder::Gear::fits(const Simulation& simulation, Tick interval, Detail wanted) const {
  const std::span<const AnyTable* const> tables = simulation.tables();
  return scenario.lock() == simulation.scenario() && interval == keyframe_interval &&
         wanted == detail && simulation.ticks() == 0 &&
         std::ranges::all_of(tracks, [&](const Track& track) {
           return track.number < tables.size() &&
                  tables[track.number]->shape().width == track.width;
         });
}

std::unique_ptr<Recorder::Gear>& Recorder::spare_gear() {
  thread_local std::unique_ptr<Gear> spare;
  return spare;
}

Recorder::Recorder(Simulation& simulation, std::ostream& out, Tick keyframe_interval, Detail detail)
    : out_(out), detail_(detail), gear_(std::move(spare_gear())), ticks_seen_(simulation.ticks()) {
  if (gear_ && gear_->fits(simulation, keyframe_interval, detail)) {
    for (Track& track : gear_->tracks) track.table = simulation.tables()[track.number];
    unit_count_ = simulation.world().unit_count();
    gear_->encoder->start_over(simulation.world().seed());
  } else {
    make_gear(simulation, keyframe_interval);
  }
  out_ << gear_->encoder->take_bytes();
  simulation.watch(*this);
}

void Recorder::make_gear(const Simulation& simulation, Tick keyframe_interval) {
  gear_ = std::make_unique<Gear>();
  gear_->scenario = simulation.scenario();
  gear_->keyframe_interval = keyframe_interval;
  gear_->detail = detail_;
  Header header = header_of(simulation, detail_);
  std::vector<std::vector<CellPlace>> sources;
  for (std::size_t number = 0; number < simulation.tables().size(); ++number) {
    const AnyTable* const table = simulation.tables()[number];
    const std::size_t first = sources.size();
    for (std::vector<CellPlace>& group : sources_of(*table, detail_)) {
      header.groups.push_back(static_cast<std::uint8_t>(group.size()));
      sources.push_back(std::move(group));
    }
    if (sources.size() > first)
      gear_->tracks.push_back({table, number, table->shape().width, first, sources.size()});
  }
  gear_->encoder = std::make_unique<Encoder>(std::move(header), sources, take_new_units(simulation),
                                             keyframe_interval, detail_ == Detail::full);
}

void Recorder::for_each_edited(std::size_t most_rows, auto&& visit) const {
  for (const Track& track : gear_->tracks) {
    if (track.table->edited().is_untouched()) continue;
    // A table with several groups goes whole, so that the groups come in order.
    const bool whole = track.end_group - track.first_group > 1;
    for (std::span<const UnitId> rest = track.table->list_edited(); !rest.empty();) {
      const std::span<const UnitId> units =
          whole ? rest : rest.first(std::min(most_rows, rest.size()));
      rest = rest.subspan(units.size());
      visit(track, units);
    }
  }
}

void Recorder::after_tick(const Simulation& simulation) {
  constexpr std::size_t least_worth_a_thread = 128;
  if (!gear_) return;
  ticks_seen_ = simulation.ticks();
  if (simulation.world().unit_count() >= least_worth_a_thread && core_is_spare())
    return hand_over_tick(simulation);
  if (!gear_->filling->steps.empty() || !handed_over_.empty()) pass_on(false);
  Encoder& encoder = *gear_->encoder;
  encoder.begin_tick();
  if (unit_count_ < simulation.world().unit_count()) encoder.add_units(take_new_units(simulation));
  RowCells& cells = gear_->filling->rows;
  if (!simulation.edited_tables().empty()) {
    for_each_edited(rows_in_cache, [&](const Track& track, std::span<const UnitId> units) {
      track.table->copy_rows(units, cells);
      write_rows(track, {units, cells.cells.data(), track.width, cells.lists.data()});
      cells.size = cells.listed = 0;
    });
  }
  encoder.end_tick(simulation.events(), hash_of_tick(simulation));
  if (encoder.has_bytes()) out_ << encoder.take_bytes();
}

std::vector<UnitRecord> Recorder::take_new_units(const Simulation& simulation) {
  std::vector<UnitRecord> units;
  while (unit_count_ < simulation.world().unit_count())
    units.push_back(simulation.record_of(UnitId::at(unit_count_++)));
  return units;
}

void Recorder::write_rows(const Track& track, const RowRun& rows) {
  for (std::size_t group = track.first_group; group < track.end_group; ++group)
    gear_->encoder->write_rows(group, rows);
}

void Recorder::hand_over_tick(const Simulation& simulation) {
  gear_->filling->steps.push_back({Step::Kind::begin_tick});
  if (const std::vector<UnitRecord> added = take_new_units(simulation); !added.empty()) {
    gear_->filling->steps.push_back({Step::Kind::new_units, added.size()});
    gear_->filling->new_units.insert(gear_->filling->new_units.end(), added.begin(), added.end());
  }
  for_each_edited(rows_for_helper, [&](const Track& track, std::span<const UnitId> units) {
    gear_->filling->steps.push_back({Step::Kind::rows, units.size(), &track});
    gear_->filling->units.insert(gear_->filling->units.end(), units.begin(), units.end());
    track.table->copy_rows(units, gear_->filling->rows);
    if (gear_->filling->bytes() >= most_batch_bytes) pass_on(true);
  });
  const std::span<const Event> events = simulation.events();
  gear_->filling->events.insert(gear_->filling->events.end(), events.begin(), events.end());
  gear_->filling->steps.push_back(
      {Step::Kind::end_tick, events.size(), nullptr, hash_of_tick(simulation)});
  if (gear_->filling->bytes() >= batch_bytes) pass_on(true);
}

void Recorder::pass_on(bool to_helper) {
  if (!to_helper) {
    take_back(0);
    encode(*gear_->filling);
    out_ << std::exchange(gear_->filling->encoded, {});
    return;
  }
  // The helper may fall some batches behind, as it does whenever it packs a chunk.
  take_back(std::min<std::size_t>(most_batch_bytes / gear_->filling->bytes(), 16));
  background_.add(
      [this, &batch = *handed_over_.emplace_back(std::move(gear_->filling))] { encode(batch); });
  if (spare_.empty()) spare_.push_back(std::make_unique<Batch>());
  gear_->filling = std::move(spare_.back());
  spare_.pop_back();
}

void Recorder::take_back(std::size_t most_left) {
  for (const std::size_t left = background_.wait(most_left); handed_over_.size() > left;
       handed_over_.pop_front()) {
    out_ << std::exchange(handed_over_.front()->encoded, {});
    spare_.push_back(std::move(handed_over_.front()));
  }
}

void Recorder::encode(Batch& batch) {
  const UnitRecord* new_units = batch.new_units.data();
  const UnitId* units = batch.units.data();
  const std::int32_t* cells = batch.rows.cells.data();
  const Event* events = batch.events.data();
  const auto next = [](auto& entries, std::size_t count) {
    return std::span(std::exchange(entries, entries + count), count);
  };
  for (const Step& step : batch.steps) {
    switch (step.kind) {
      case Step::Kind::begin_tick:
        gear_->encoder->begin_tick();
        break;
      case Step::Kind::new_units:
        gear_->encoder->add_units(next(new_units, step.count));
        break;
      case Step::Kind::rows: {
        const std::size_t width = step.track->width;
        write_rows(*step.track, {next(units, step.count), next(cells, step.count * width).data(),
                                 width, batch.rows.lists.data()});
        break;
      }
      case Step::Kind::end_tick:
        gear_->encoder->end_tick(next(events, step.count), step.hash);
        break;
    }
  }
  batch.encoded = gear_->encoder->take_bytes();
  batch.steps.clear();
  batch.new_units.clear();
  batch.units.clear();
  batch.rows.size = batch.rows.listed = 0;
  recycle(batch.events);
}

void Recorder::finish(const Simulation& simulation) {
  if (ticks_seen_ < simulation.ticks()) after_tick(simulation);
  pass_on(false);
  Ending ending{simulation.ticks(), simulation.hash(), simulation.winner(), {}, {}};
  if (ending.winner.empty()) ending.stated = simulation.ending();
  const std::vector<std::int64_t> values = simulation.metrics();
  ending.metrics.resize(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) ending.metrics[i].value = values[i];
  gear_->encoder->finish(std::move(ending));
  out_ << gear_->encoder->take_bytes();
  std::unique_ptr<Gear> used = std::move(gear_);
  if (unit_count_ <= most_units_in_spare_gear) spare_gear() = std::move(used);
}

void Recorder::finish_failed(const Simulation& simulation, const std::string& failure) {
  pass_on(false);
  gear_->encoder->finish({simulation.ticks(), simulation.hash(), "", {}, {}}, failure);
  out_ << gear_->encoder->take_bytes();
}

void record_to_file(Simulation& simulation, const std::filesystem::path& path,
                    Tick keyframe_interval, Detail detail, Tick most_ticks) {
  OutputFile file(path);
  Recorder recorder(simulation, file.stream(), keyframe_interval, detail);
  const Tick stretch = ticks_between_checks(simulation);
  try {
    while (!simulation.finished() && simulation.ticks() < most_ticks) {
      simulation.run_until(std::min(after(simulation.ticks(), stretch), most_ticks));
      file.check();
      throw_if_interrupted();
    }
  } catch (const RunError& error) {
    recorder.finish_failed(simulation, error.what());
    file.commit();
    throw;
  }
  recorder.finish(simulation);
  file.commit();
}

}  // namespace skirmish::replay
