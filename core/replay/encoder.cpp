#include "core/replay/encoder.hpp"

namespace skirmish::replay {
namespace {

// A chunk ends at a keyframe, or when it has grown to either of these.
constexpr std::size_t chunk_bytes = std::size_t{3} << 20U;
constexpr Tick chunk_ticks = 16'384;
// A keyframe of more units than this is left out until as many more rows have been written. So
// keyframes never cost much more than the changes, however many units are at rest or gone.
constexpr std::size_t units_in_any_keyframe = 1024;

}  // namespace

Encoder::Encoder(Header header, const std::vector<std::vector<CellPlace>>& sources,
                 std::vector<UnitRecord> units, Tick keyframe_interval, bool has_whole_minds)
    : keyframe_interval_(keyframe_interval),
      has_whole_minds_(has_whole_minds),
      header_(std::move(header)),
      encoded_header_(encode(header_)),
      first_units_(units.size()),
      layout_(header_),
      writer_state_{std::vector<Varints>(layout_.streams + event_streams)},
      habits_(writer_state_.streams.size()),
      events_(std::span(writer_state_.streams).last(event_streams), writer_state_.named) {
  for (const std::string& name : header_.symbols)
    writer_state_.symbol_keys.push_back(name_key(name));
  bytes_.exceptions(std::ios::badbit);
  for (std::size_t i = 0; i < sources.size(); ++i)
    writers_.emplace_back(header_, layout_.groups[i], sources[i], writer_state_);
  state_.units = std::move(units);
  make_room();
  first_keyframe_ = encode_keyframe();
  write_frame(FrameKind::header, encoded_header_);
  write_keyframe(first_keyframe_);
}

void Encoder::start_over(std::uint64_t seed) {
  state_.ticks = 0;
  state_.hash = mind_hash_ = writer_state_.mind_changes = 0;
  state_.units.resize(first_units_);
  writer_state_.unit_keys.resize(first_units_ + 1);
  for (ChangeWriter& writer : writers_) writer.start_over();
  make_room();
  std::ranges::fill(habits_, PackingHabit());
  open_groups_.clear();
  keyframes_.clear();
  begin_chunk();
  bytes_.str("");
  frames_.start_over();
  replace_seed(encoded_header_, seed);
  write_frame(FrameKind::header, encoded_header_);
  write_keyframe(first_keyframe_);
}

std::uint64_t Encoder::write_frame(FrameKind kind, const std::string& payload) {
  has_bytes_ = true;
  return frames_.write(kind, payload);
}

void Encoder::make_room() {
  for (ChangeWriter& writer : writers_) writer.make_room(state_.units.size());
  writer_state_.named.resize(state_.units.size() + 1);
  while (writer_state_.unit_keys.size() <= state_.units.size())
    writer_state_.unit_keys.push_back(
        name_key(state_.units[writer_state_.unit_keys.size() - 1].name));
}

void Encoder::begin_tick() {
  if (state_.ticks == 0 || state_.ticks % keyframe_interval_ != 0 ||
      state_.units.size() > units_in_any_keyframe + rows_since_keyframe_)
    return;
  write_chunk();
  write_keyframe(encode_keyframe());
}

void Encoder::add_units(std::span<const UnitRecord> units) {
  for (const UnitRecord& unit : units) {
    state_.units.push_back(unit);
    new_units_.push_back({state_.ticks, unit});
  }
  make_room();
}

void Encoder::end_tick(std::span<const Event> events, TickHash hash) {
  for (const std::size_t group : open_groups_) writers_[group].end_tick(state_.ticks);
  open_groups_.clear();
  if (!events.empty()) events_.write(state_.ticks, events);
  mind_hash_ = chain(mind_hash_, hash.mind + std::exchange(writer_state_.mind_changes, 0));
  ++state_.ticks;
  state_.hash = chain(state_.hash, hash.behaviour);
  const bool is_checkpoint = state_.ticks % Checkpoint::interval == 0;
  if (is_checkpoint) add_checkpoint();

  // In a small run, adding up the streams in each tick would cost more than filling them.
  if (state_.units.size() < 256 && !is_checkpoint) return;
  std::size_t size = 0;
  for (const Varints& stream : writer_state_.streams) size += stream.bytes().size();
  if (size >= chunk_bytes || state_.ticks - chunk_.first_tick >= chunk_ticks) write_chunk();
}

void Encoder::add_checkpoint() {
  chunk_.checkpoints.push_back({state_.ticks, {state_.hash, has_whole_minds_ ? mind_hash_ : 0}});
}

std::string Encoder::encode_keyframe() {
  state_.columns = Snapshot(header_.fields).columns;
  state_.fit_columns();
  for (ChangeWriter& writer : writers_) writer.store(state_);
  std::string payload = encode(state_, header_);
  state_.columns.clear();
  return payload;
}

void Encoder::write_keyframe(const std::string& payload) {
  keyframes_.push_back({state_.ticks, write_frame(FrameKind::keyframe, payload)});
  rows_since_keyframe_ = 0;
}

void Encoder::write_chunk() {
  if (state_.ticks == chunk_.first_tick) return;
  if (chunk_.end() < state_.ticks) add_checkpoint();
  std::vector<std::string_view> streams;
  streams.reserve(writer_state_.streams.size());
  for (const Varints& stream : writer_state_.streams) streams.push_back(stream.bytes());
  chunk_.packed_body = encode_body(new_units_, streams, habits_);
  write_frame(FrameKind::chunk, encode(chunk_));
  begin_chunk();
}

void Encoder::begin_chunk() {
  for (Varints& stream : writer_state_.streams) stream.clear();
  chunk_.checkpoints.clear();
  new_units_.clear();
  chunk_.first_tick = state_.ticks;
  events_.begin_chunk(state_.ticks);
  std::fill(writer_state_.named.begin(), writer_state_.named.end(), UnitId());
  for (ChangeWriter& writer : writers_) writer.begin_chunk(state_.ticks);
}

void Encoder::finish(Ending ending, const std::string& failure) {
  write_chunk();
  if (!failure.empty()) write_frame(FrameKind::cut, failure);
  ending.keyframes = keyframes_;
  write_frame(FrameKind::ending, encode(ending));
}

std::string Encoder::take_bytes() {
  has_bytes_ = false;
  std::string taken = std::move(bytes_).str();
  bytes_.str("");  // NOLINT(bugprone-use-after-move): libc++ 16 copies them, and keeps its own.
  return taken;
}

}  // namespace skirmish::replay
