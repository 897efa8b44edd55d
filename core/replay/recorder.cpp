#include "core/replay/recorder.hpp"

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/version.hpp"

namespace skirmish::replay {
namespace {

// A chunk ends at a keyframe, or when it has grown to either of these.
constexpr std::size_t chunk_bytes = std::size_t{2} << 20U;
constexpr std::size_t chunk_ticks = 16'384;

bool is_kept(const FieldInfo& field, Detail detail) {
  return detail == Detail::full || field.aspect == Aspect::behaviour || field.explains ||
         field.name == "reason";
}

/// For each group of a table, where its slots are in the table's `RowWords`.
std::vector<std::vector<std::size_t>> sources_of(const AnyTable& table, Detail detail) {
  std::vector<std::vector<std::size_t>> groups;
  std::size_t place = 0;
  for (const FieldInfo& field : table.fields()) {
    for (std::size_t part = 0;
         is_kept(field, detail) && part < (field.list ? 1 : field.parts.size()); ++part) {
      if (groups.empty() || groups.back().size() == Group::most_slots) groups.emplace_back();
      groups.back().push_back(place + part);
    }
    place += field.list ? 2 : field.parts.size();
  }
  return groups;
}

Header header_of(const Simulation& simulation, Detail detail) {
  const Scenario& scenario = simulation.world().scenario();
  Header header{
      scenario.name,     simulation.world().seed(), scenario.tick_ms,         build_name(),
      scenario.resolved, simulation.fields(),       scenario.symbols.names(), {}};
  std::erase_if(header.fields, [&](const FieldInfo& field) { return !is_kept(field, detail); });
  for (const AnyTable* table : simulation.tables()) {
    for (const auto& group : sources_of(*table, detail))
      header.groups.push_back(static_cast<std::uint8_t>(group.size()));
  }
  return header;
}

}  // namespace

Recorder::Recorder(Simulation& simulation, std::ostream& out, Tick keyframe_interval, Detail detail)
    : frames_(out),
      keyframe_interval_(keyframe_interval),
      detail_(detail),
      header_(header_of(simulation, detail)),
      layout_(header_),
      streams_(layout_.streams + event_streams),
      events_(std::span(streams_).last(event_streams)) {
  auto group = layout_.groups.begin();
  for (const AnyTable* table : simulation.tables()) {
    Track track{table, {}};
    for (auto& sources : sources_of(*table, detail))
      track.writers.emplace_back(header_, *group++, std::move(sources), streams_);
    if (!track.writers.empty()) tracks_.push_back(std::move(track));
  }
  add_units(simulation);
  frames_.write(FrameKind::header, encode(header_));
  write_keyframe();
  simulation.watch(*this);
}

void Recorder::add_units(const Simulation& simulation) {
  while (state_.units.size() < simulation.world().unit_count()) {
    state_.units.push_back(simulation.record_of(UnitId::at(state_.units.size())));
    if (!keyframes_.empty()) body_.new_units.push_back({state_.ticks, state_.units.back()});
  }
  for (Track& track : tracks_) {
    for (ChangeWriter& writer : track.writers) writer.make_room(state_.units.size());
  }
  events_.make_room(state_.units.size());
}

void Recorder::after_tick(const Simulation& simulation) {
  const Tick now = state_.ticks;
  if (now > 0 && now % keyframe_interval_ == 0) write_keyframe();
  if (state_.units.size() < simulation.world().unit_count()) add_units(simulation);
  for (Track& track : tracks_) record(track);
  events_.write(now, simulation.events());
  chunk_.hashes.push_back(simulation.tick_hash());
  if (detail_ != Detail::full) chunk_.hashes.back().mind = 0;
  state_.ticks = now + 1;
  state_.hash = simulation.hash();

  // In a small run, adding up the streams in each tick would cost more than filling them.
  if (state_.units.size() < 256 && chunk_.hashes.size() % 64 != 0) return;
  std::size_t size = 0;
  for (const Varints& stream : streams_) size += stream.bytes().size();
  if (size >= chunk_bytes || chunk_.hashes.size() >= chunk_ticks) write_chunk();
}

// A few rows at a time, so that the next ones load meanwhile.
void Recorder::record(Track& track) {
  constexpr std::size_t batch = 16;

  for (std::span<const UnitId> rest = track.table->changed(); !rest.empty();) {
    const std::span<const UnitId> units = rest.first(std::min(batch, rest.size()));
    track.table->copy_rows(rest, units.size(), rows_);
    rest = rest.subspan(units.size());
    for (ChangeWriter& writer : track.writers) {
      writer.prefetch(rest.first(std::min(batch, rest.size())));
      writer.write(state_.ticks, units, rows_);
    }
  }
  for (ChangeWriter& writer : track.writers) writer.end_tick(state_.ticks);
}

void Recorder::write_keyframe() {
  write_chunk();
  state_.columns = Snapshot(header_.fields).columns;
  state_.fit_columns();
  for (Track& track : tracks_) {
    for (ChangeWriter& writer : track.writers) writer.store(state_);
  }
  keyframes_.push_back({state_.ticks, frames_.write(FrameKind::keyframe, encode(state_, header_))});
  state_.columns.clear();
}

void Recorder::write_chunk() {
  if (chunk_.hashes.empty()) return;
  body_.streams.resize(streams_.size());
  for (std::size_t i = 0; i < streams_.size(); ++i) {
    body_.streams[i] = streams_[i].bytes();
    streams_[i].clear();
  }
  chunk_.packed_body = encode(body_);
  frames_.write(FrameKind::chunk, encode(chunk_));
  chunk_.hashes.clear();
  body_.new_units.clear();
  chunk_.first_tick = state_.ticks;
  events_.begin_chunk(state_.ticks);
  for (Track& track : tracks_) {
    for (ChangeWriter& writer : track.writers) writer.begin_chunk(state_.ticks);
  }
}

void Recorder::finish(const Simulation& simulation) {
  write_chunk();
  Ending ending{simulation.ticks(), simulation.hash(), simulation.winner(), {}, keyframes_};
  const MetricPlan& plan = simulation.world().scenario().metrics;
  const std::vector<std::int64_t> values = simulation.metrics();
  for (std::size_t i = 0; i < values.size(); ++i) {
    ending.metrics.push_back(
        {plan.name(plan.rows[i]), values[i], plan.metrics[plan.rows[i].metric].scale()});
  }
  frames_.write(FrameKind::ending, encode(ending));
}

void record_to_file(Simulation& simulation, const std::filesystem::path& path,
                    Tick keyframe_interval, Detail detail, Tick most_ticks) {
  OutputFile file(path);
  Recorder recorder(simulation, file.stream(), keyframe_interval, detail);
  while (!simulation.finished() && simulation.ticks() < most_ticks) {
    simulation.step();
    file.check();
    throw_if_interrupted();
  }
  recorder.finish(simulation);
  file.commit();
}

}  // namespace skirmish::replay
