#include "core/replay/replay.hpp"

namespace skirmish::replay {

Replay::Replay(std::filesystem::path path) : path_(std::move(path)) {
  FrameReader frames(path_);
  bytes_ = frames.size();
  try {
    scan(frames);
  } catch (const Malformed& fault) {
    frames.damaged(fault.what());
  }
}

void Replay::scan(FrameReader& frames) {
  Frame frame;
  frames.read(frame);
  if (frame.kind != FrameKind::header) throw Malformed("the header is missing");
  decode(frame.payload, header_);

  std::vector<KeyframePlace> keyframes;
  Chunk chunk;
  Tick ticks = 0;
  std::uint64_t hash = 0;
  for (frames.read(frame); frame.kind != FrameKind::ending; frames.read(frame)) {
    if (frame.kind == FrameKind::keyframe) {
      keyframes.push_back({ticks, frames.frame_offset()});
      continue;
    }
    if (frame.kind != FrameKind::chunk || keyframes.empty())
      throw Malformed("a frame is out of place");
    decode(frame.payload, chunk);
    if (chunk.first_tick != ticks || chunk.hashes.empty() ||
        std::ssize(chunk.hashes) > never - ticks) {
      throw Malformed("ticks are missing");
    }
    for (const TickHash& tick : chunk.hashes) {
      hash = chain(hash, tick.behaviour);
      mind_hash_ = tick.mind == 0 ? 0 : chain(mind_hash_, tick.mind);
    }
    ticks += static_cast<Tick>(chunk.hashes.size());
    frames.set_good_ticks(ticks);
  }
  decode(frame.payload, ending_);
  if (keyframes.empty() || ending_.ticks != ticks || ending_.hash != hash ||
      ending_.keyframes != keyframes) {
    throw Malformed("the index does not match the frames");
  }
}

std::optional<std::size_t> Replay::find_field(std::string_view name) const {
  for (std::size_t i = 0; i < header_.fields.size(); ++i) {
    if (header_.fields[i].name == name) return i;
  }
  return std::nullopt;
}

TickHash HashReader::next() {
  while (taken_ == chunk_.hashes.size()) {
    frames_.read(frame_);
    if (frame_.kind != FrameKind::chunk) continue;
    decode(frame_.payload, chunk_);
    taken_ = 0;
  }
  return chunk_.hashes[taken_++];
}

}  // namespace skirmish::replay
