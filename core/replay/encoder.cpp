#include "core/replay/encoder.hpp"

namespace skirmish::replay {
namespace {

// A chunk ends at a keyframe, or when it has grown to either of these.
constexpr std::size_t chunk_bytes = std::size_t{3} << 20U;
constexpr std::size_t chunk_ticks = 16'384;

}  // namespace

Encoder::Encoder(Header header, std::vector<std::vector<std::size_t>> sources,
                 std::vector<UnitRecord> units, Tick keyframe_interval)
    : keyframe_interval_(keyframe_interval),
      header_(std::move(header)),
      layout_(header_),
      streams_(layout_.streams + event_streams),
      events_(std::span(streams_).last(event_streams), named_) {
  bytes_.exceptions(std::ios::badbit);
  for (std::size_t i = 0; i < sources.size(); ++i)
    writers_.emplace_back(header_, layout_.groups[i], std::move(sources[i]), streams_, named_);
  state_.units = std::move(units);
  make_room();
  frames_.write(FrameKind::header, encode(header_));
  write_keyframe();
}

void Encoder::make_room() {
  for (ChangeWriter& writer : writers_) writer.make_room(state_.units.size());
  named_.resize(state_.units.size() + 1);
}

void Encoder::begin_tick() {
  if (state_.ticks > 0 && state_.ticks % keyframe_interval_ == 0) write_keyframe();
}

void Encoder::add_units(std::span<const UnitRecord> units) {
  for (const UnitRecord& unit : units) {
    state_.units.push_back(unit);
    body_.new_units.push_back({state_.ticks, unit});
  }
  make_room();
}

void Encoder::end_tick(std::span<const Event> events, TickHash hash) {
  for (ChangeWriter& writer : writers_) writer.end_tick(state_.ticks);
  events_.write(state_.ticks, events);
  chunk_.hashes.push_back(hash);
  ++state_.ticks;
  state_.hash = chain(state_.hash, hash.behaviour);

  // In a small run, adding up the streams in each tick would cost more than filling them.
  if (state_.units.size() < 256 && chunk_.hashes.size() % 64 != 0) return;
  std::size_t size = 0;
  for (const Varints& stream : streams_) size += stream.bytes().size();
  if (size >= chunk_bytes || chunk_.hashes.size() >= chunk_ticks) write_chunk();
}

void Encoder::write_keyframe() {
  write_chunk();
  state_.columns = Snapshot(header_.fields).columns;
  state_.fit_columns();
  for (ChangeWriter& writer : writers_) writer.store(state_);
  keyframes_.push_back({state_.ticks, frames_.write(FrameKind::keyframe, encode(state_, header_))});
  state_.columns.clear();
}

void Encoder::write_chunk() {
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
  std::fill(named_.begin(), named_.end(), UnitId());
  for (ChangeWriter& writer : writers_) writer.begin_chunk(state_.ticks);
}

void Encoder::finish(Ending ending) {
  write_chunk();
  ending.keyframes = keyframes_;
  frames_.write(FrameKind::ending, encode(ending));
}

std::string Encoder::take_bytes() {
  std::string bytes = bytes_.str();
  bytes_.str("");
  return bytes;
}

}  // namespace skirmish::replay
