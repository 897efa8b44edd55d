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

Recorder::Recorder(Simulation& simulation, std::ostream& out, Tick keyframe_interval, Detail detail)
    : out_(out), detail_(detail), ticks_seen_(simulation.ticks()) {
  Header header = header_of(simulation, detail);
  std::vector<std::vector<CellPlace>> sources;
  for (const AnyTable* table : simulation.tables()) {
    const std::size_t first = sources.size();
    for (std::vector<CellPlace>& group : sources_of(*table, detail)) {
      header.groups.push_back(static_cast<std::uint8_t>(group.size()));
      sources.push_back(std::move(group));
    }
    if (sources.size() > first) tracks_.push_back({table, table->shape().width, first, sources.size()});
  }
  encoder_ = std::make_unique<Encoder>(std::move(header), sources, take_new_units(simulation),
                                       keyframe_interval, detail == Detail::full);
  out_ << encoder_->take_bytes();
  simulation.watch(*this);
}

void Recorder::for_each_edited(std::size_t most_rows, auto&& visit) const {
  for (const Track& track : tracks_) {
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
  ticks_seen_ = simulation.ticks();
  if (simulation.world().unit_count() >= least_worth_a_thread && core_is_spare())
    return hand_over_tick(simulation);
  if (!filling_->steps.empty() || !handed_over_.empty()) pass_on(false);
  encoder_->begin_tick();
  if (unit_count_ < simulation.world().unit_count())
    encoder_->add_units(take_new_units(simulation));
  RowCells& cells = filling_->rows;
  for_each_edited(rows_in_cache, [&](const Track& track, std::span<const UnitId> units) {
    track.table->copy_rows(units, cells);
    write_rows(track, {units, cells.cells.data(), track.width, cells.lists.data()});
    cells.size = cells.listed = 0;
  });
  encoder_->end_tick(simulation.events(), hash_of_tick(simulation));
  if (encoder_->has_bytes()) out_ << encoder_->take_bytes();
}

std::vector<UnitRecord> Recorder::take_new_units(const Simulation& simulation) {
  std::vector<UnitRecord> units;
  while (unit_count_ < simulation.world().unit_count())
    units.push_back(simulation.record_of(UnitId::at(unit_count_++)));
  return units;
}

void Recorder::write_rows(const Track& track, const RowRun& rows) {
  for (std::size_t group = track.first_group; group < track.end_group; ++group)
    encoder_->write_rows(group, rows);
}

void Recorder::hand_over_tick(const Simulation& simulation) {
  filling_->steps.push_back({Step::Kind::begin_tick});
  if (const std::vector<UnitRecord> added = take_new_units(simulation); !added.empty()) {
    filling_->steps.push_back({Step::Kind::new_units, added.size()});
    filling_->new_units.insert(filling_->new_units.end(), added.begin(), added.end());
  }
  for_each_edited(rows_for_helper, [&](const Track& track, std::span<const UnitId> units) {
    filling_->steps.push_back({Step::Kind::rows, units.size(), &track});
    filling_->units.insert(filling_->units.end(), units.begin(), units.end());
    track.table->copy_rows(units, filling_->rows);
    if (filling_->bytes() >= most_batch_bytes) pass_on(true);
  });
  const std::span<const Event> events = simulation.events();
  filling_->events.insert(filling_->events.end(), events.begin(), events.end());
  filling_->steps.push_back(
      {Step::Kind::end_tick, events.size(), nullptr, hash_of_tick(simulation)});
  if (filling_->bytes() >= batch_bytes) pass_on(true);
}

void Recorder::pass_on(bool to_helper) {
  if (!to_helper) {
    take_back(0);
    encode(*filling_);
    out_ << std::exchange(filling_->encoded, {});
    return;
  }
  // The helper may fall some batches behind, as it does whenever it packs a chunk.
  take_back(std::min<std::size_t>(most_batch_bytes / filling_->bytes(), 16));
  background_.add(
      [this, &batch = *handed_over_.emplace_back(std::move(filling_))] { encode(batch); });
  if (spare_.empty()) spare_.push_back(std::make_unique<Batch>());
  filling_ = std::move(spare_.back());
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
        encoder_->begin_tick();
        break;
      case Step::Kind::new_units:
        encoder_->add_units(next(new_units, step.count));
        break;
      case Step::Kind::rows: {
        const std::size_t width = step.track->width;
        write_rows(*step.track, {next(units, step.count), next(cells, step.count * width).data(),
                                 width, batch.rows.lists.data()});
        break;
      }
      case Step::Kind::end_tick:
        encoder_->end_tick(next(events, step.count), step.hash);
        break;
    }
  }
  batch.encoded = encoder_->take_bytes();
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
  const MetricPlan& plan = simulation.world().scenario().metrics;
  const std::vector<std::int64_t> values = simulation.metrics();
  for (std::size_t i = 0; i < values.size(); ++i) {
    ending.metrics.push_back(
        {plan.name(plan.rows[i]), values[i], plan.metrics[plan.rows[i].metric].scale()});
  }
  encoder_->finish(std::move(ending));
  out_ << encoder_->take_bytes();
}

void Recorder::finish_failed(const Simulation& simulation, const std::string& failure) {
  pass_on(false);
  encoder_->finish({simulation.ticks(), simulation.hash(), "", {}, {}}, failure);
  out_ << encoder_->take_bytes();
}

void record_to_file(Simulation& simulation, const std::filesystem::path& path,
                    Tick keyframe_interval, Detail detail, Tick most_ticks) {
  OutputFile file(path);
  Recorder recorder(simulation, file.stream(), keyframe_interval, detail);
  try {
    while (!simulation.finished() && simulation.ticks() < most_ticks) {
      simulation.step();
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
