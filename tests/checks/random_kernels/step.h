// One step of a random kernel. The test writes a list of these, and interpreter.cu carries it out.
#pragma once

enum class Action { Read, Write, Atomic, BlockAtomic, Barrier, SyncWarp, Fence, Signal, Await, Lock, Unlock };
enum class Reach { Block, Device, System };

constexpr int kEveryThread = -1;
constexpr int kThreadsPerBlock = 40;
constexpr int kDataBytes = 16;
constexpr int kFlags = 16;  // The first is the lock.

struct Step {
    Action action;
    int block;
    int thread;  // Or kEveryThread. For SyncWarp, the warp.
    int shared;
    int offset;  // In bytes. For Signal and Await, which flag.
    int size;
    unsigned mask;
    Reach scope;  // Of a fence, a flag or the lock.
};
