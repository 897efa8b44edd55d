#pragma once

// The names that some of the engine's types had in version 0.1. They are kept only for old
// programs.
namespace skirmish {
namespace engine {

template <class T>
class CompactVector;
struct DeferredIntents;
class MetricCounters;
struct SightCache;
class ThinkSchedule;
class TickOutput;
class TickState;
class TimerWheel;

}  // namespace engine

template <class T>
using Few = engine::CompactVector<T>;
using Agenda = engine::TimerWheel;
using Deeds = engine::DeferredIntents;
using Journal = engine::TickState;
using Log = engine::TickOutput;
using Outlook = engine::SightCache;
using Tally = engine::MetricCounters;
using ThinkPlan = engine::ThinkSchedule;

}  // namespace skirmish
