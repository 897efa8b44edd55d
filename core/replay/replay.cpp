#include "core/replay/replay.hpp"

#include "core/base/files.hpp"

namespace skirmish::replay {
namespace {

/// What the frames before the ending add up to.
struct Contents {
  std::optional<Header> header;
  Ending ending;
  std::uint64_t mind_hash = 0;
  bool cut = false;
  std::string failure;
  Chunk chunk;

  void take(const Frame& frame, FrameReader& frames) {
    if (!header && frame.kind == FrameKind::header) {
      decode(frame.payload, header.emplace(), frames.version());
    } else if (header && !cut && frame.kind == FrameKind::keyframe) {
      ending.keyframes.push_back({ending.ticks, frames.frame_offset()});
    } else if (!ending.keyframes.empty() && !cut && frame.kind == FrameKind::chunk) {
      take_chunk(frame, frames.version());
      frames.set_good_ticks(ending.ticks);
    } else if (!cut && frame.kind == FrameKind::cut) {
      cut = true;
      failure = frame.payload;
    } else {
      throw Malformed("a frame is out of place");
    }
  }

  void take_chunk(const Frame& frame, std::uint32_t version) {
    decode(frame.payload, chunk, ending.hash, version);
    if (chunk.first_tick != ending.ticks || chunk.checkpoints.empty())
      throw Malformed("ticks are missing");
    ending.ticks = chunk.end();
    ending.hash = chunk.checkpoints.back().hash.behaviour;
    mind_hash = chunk.checkpoints.back().hash.mind;
  }
};

}  // namespace

Replay::Replay(std::filesystem::path path) : path_(std::move(path)) {
  FrameReader frames(path_);
  bytes_ = frames.size();
  Contents contents;
  try {
    Frame frame;
    for (frames.read(frame); frame.kind != FrameKind::ending; frames.read(frame))
      contents.take(frame, frames);
    if (contents.header) decode(frame.payload, ending_, *contents.header, frames.version());
  } catch (const Malformed& fault) {
    frames.damaged(fault.what());
  }
  const Ending& found = contents.ending;
  if (!contents.header || found.keyframes.empty() || ending_.ticks != found.ticks ||
      ending_.hash != found.hash || ending_.keyframes != found.keyframes)
    frames.damaged("the index does not match the frames");
  header_ = std::move(*contents.header);
  mind_hash_ = contents.mind_hash;
  recovered_ = contents.cut;
  failure_ = std::move(contents.failure);
}

Recovery recover(const std::filesystem::path& damaged, const std::filesystem::path& out) {
  FrameReader frames(damaged);
  OutputFile file(out);
  Recovery recovery;
  try {
    recovery.ticks = Replay(damaged).ending().ticks;
    file.stream() << std::ifstream(damaged, std::ios::binary).rdbuf();
    file.commit();
    return recovery;
  } catch (const IoError& damage) {
    file.check();
    recovery.damage = damage.what();
  }

  FrameWriter writer(file.stream(), frames.version());
  Contents contents;
  try {
    Frame frame;
    for (frames.read(frame); frame.kind != FrameKind::ending && frame.kind != FrameKind::cut;
         frames.read(frame)) {
      contents.take(frame, frames);
      writer.write(frame.kind, frame.payload);
    }
  } catch (const std::runtime_error&) {
    file.check();  // Unless writing failed, this is the damage that `recovery` reports.
  }
  if (contents.ending.ticks == 0) throw IoError(recovery.damage + ", so there is nothing to save");
  writer.write(FrameKind::cut, "");
  writer.write(FrameKind::ending, encode(contents.ending, frames.version()));
  file.commit();
  recovery.ticks = contents.ending.ticks;
  return recovery;
}

std::optional<std::size_t> Replay::find_field(std::string_view name) const {
  for (std::size_t i = 0; i < header_.fields.size(); ++i) {
    if (header_.fields[i].name == name) return i;
  }
  return std::nullopt;
}

Checkpoint CheckpointReader::next() {
  while (taken_ == chunk_.checkpoints.size()) {
    frames_.read(frame_);
    if (frame_.kind != FrameKind::chunk) continue;
    decode(frame_.payload, chunk_, taken_ > 0 ? chunk_.checkpoints.back().hash.behaviour : 0,
           frames_.version());
    taken_ = 0;
  }
  return chunk_.checkpoints[taken_++];
}

}  // namespace skirmish::replay
