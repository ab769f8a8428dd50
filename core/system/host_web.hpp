#pragma once

#include <cstddef>

#define VPFX_FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

/// What the browser's side gives each instance of the WebAssembly module: see cli/web/site/processes.js.
///
/// A page without special headers has no threads that share memory. So a worker is another instance of the module on
/// the same thread, which runs while its parent waits for a message, until it has answered all that it was sent.
namespace vpfx::host {

/// The peer that started this instance. Its own workers have other numbers.
inline constexpr int parent = 0;

/// Gives the new worker's number. Its first message is to be its role.
VPFX_FROM_HOST("start") int start();
VPFX_FROM_HOST("kill") void kill(int worker);
/// Forgets a worker, and gives its exit status.
VPFX_FROM_HOST("collect") int collect(int worker);

VPFX_FROM_HOST("send") void send(int peer, const char* bytes, std::size_t size);
/// The size of the peer's next message, or -1 if none will come.
VPFX_FROM_HOST("await") int await(int peer);
VPFX_FROM_HOST("take") void take(int peer, char* bytes);

/// Infinity lifts the bound.
VPFX_FROM_HOST("allowSeconds") void allowSeconds(double seconds);
VPFX_FROM_HOST("allowMoreBytes") void allowMoreBytes(double bytes);
/// Does not return if this instance has been killed, or is out of time.
VPFX_FROM_HOST("checkpoint") void checkpoint();

} // namespace vpfx::host
