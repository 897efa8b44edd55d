#include "core/replay/recorder.hpp"

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/version.hpp"
#include "core/replay/varint.hpp"

namespace skirmish::replay {
namespace {

// A chunk ends at a keyframe, or when it has grown to either of these.
constexpr std::size_t chunk_bytes = std::size_t{4} << 20U;
constexpr std::size_t chunk_ticks = 16'384;

bool is_kept(const FieldInfo& field, Detail detail) {
  return detail == Detail::full || field.aspect == Aspect::behaviour || field.explains ||
         field.name == "reason";
}

Header header_of(const Simulation& simulation, Detail detail) {
  std::vector<FieldInfo> fields = simulation.fields();
  std::erase_if(fields, [&](const FieldInfo& field) { return !is_kept(field, detail); });
  const Scenario& scenario = simulation.world().scenario();
  return {
      scenario.name, simulation.world().seed(), scenario.tick_ms, build_name(), scenario.resolved,
      fields,        scenario.symbols.names()};
}

}  // namespace

Recorder::Recorder(Simulation& simulation, std::ostream& out, Tick keyframe_interval, Detail detail)
    : frames_(out),
      keyframe_interval_(keyframe_interval),
      detail_(detail),
      header_(header_of(simulation, detail)),
      state_(header_.fields) {
  for (const FieldInfo& field : header_.fields) tracks_.push_back({ValueCoder(field)});
  body_.streams.resize(2 * tracks_.size() + 1);
  for (std::size_t i = 0; i < simulation.world().unit_count(); ++i) {
    state_.units.push_back(simulation.record_of(UnitId::at(i)));
  }
  state_.fit_columns();
  frames_.write(FrameKind::header, encode(header_));
  write_keyframe();
  simulation.watch(*this);
}

void Recorder::after_tick(const Simulation& simulation) {
  const Tick now = state_.ticks;
  if (now > 0 && now % keyframe_interval_ == 0) write_keyframe();

  while (state_.units.size() < simulation.world().unit_count()) {
    state_.units.push_back(simulation.record_of(UnitId::at(state_.units.size())));
    body_.new_units.push_back({now, state_.units.back()});
    state_.fit_columns();
  }
  std::size_t first_field = 0;
  for (const AnyTable* table : simulation.tables()) first_field = record_table(*table, first_field);
  for (const Event& event : simulation.events()) {
    write_event(event, now - last_event_tick_, body_.streams.back());
    last_event_tick_ = now;
  }
  chunk_.hashes.push_back(simulation.tick_hash());
  if (detail_ != Detail::full) chunk_.hashes.back().mind = 0;
  state_.ticks = now + 1;
  state_.hash = simulation.hash();

  std::size_t size = 0;
  for (const std::string& stream : body_.streams) size += stream.size();
  if (size >= chunk_bytes || chunk_.hashes.size() >= chunk_ticks) write_chunk();
}

// For each tick in which a field changes, its first stream has the distance from the last such
// tick, the gaps between the units' numbers, and a zero.
std::size_t Recorder::record_table(const AnyTable& table, std::size_t first_field) {
  const auto kept = [&](const FieldInfo& field) { return is_kept(field, detail_); };
  const std::size_t end_field =
      first_field + static_cast<std::size_t>(std::ranges::count_if(table.fields(), kept));
  table.edited().for_each([&](UnitId unit) {
    table.read(unit, row_);
    WordSpan rest = row_;
    std::size_t next_field = first_field;
    for (const FieldInfo& info : table.fields()) {
      const WordSpan value = rest.subspan(1, static_cast<std::size_t>(rest.front()));
      rest = rest.subspan(1 + value.size());
      if (!kept(info)) continue;
      const std::size_t field = next_field++;
      const WordSpan old = state_.columns[field][unit];
      if (std::equal(value.begin(), value.end(), old.begin(), old.end(), std::equal_to())) continue;

      Track& track = tracks_[field];
      std::string& who = body_.streams[2 * field];
      if (!track.last_unit)
        put_unsigned(who, static_cast<std::uint64_t>(state_.ticks - track.last_tick));
      put_unsigned(who, unit.raw() - track.last_unit.raw());
      track.last_unit = unit;
      track.coder.write(unit, value, state_.columns[field], body_.streams[2 * field + 1]);
    }
  });
  for (std::size_t field = first_field; field < end_field; ++field) {
    if (!tracks_[field].last_unit) continue;
    put_unsigned(body_.streams[2 * field], 0);
    tracks_[field].last_unit = {};
    tracks_[field].last_tick = state_.ticks;
  }
  return end_field;
}

void Recorder::write_keyframe() {
  write_chunk();
  keyframes_.push_back({state_.ticks, frames_.write(FrameKind::keyframe, encode(state_, header_))});
  for (Track& track : tracks_) track.coder.forget();
}

void Recorder::write_chunk() {
  if (chunk_.hashes.empty()) return;
  chunk_.packed_body = encode(body_);
  frames_.write(FrameKind::chunk, encode(chunk_));
  chunk_.hashes.clear();
  body_.new_units.clear();
  for (std::string& stream : body_.streams) stream.clear();
  chunk_.first_tick = last_event_tick_ = state_.ticks;
  for (Track& track : tracks_) track.last_tick = state_.ticks;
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
