"""Third-party Nostr relays (nostr-sdk's, with its default rate limit), until stdin closes.

    python relays.py HOST KIND...     prints their URLs on one line

open      works                       stingy  takes 6 events a minute, then says `rate-limited:`
refusing  says `blocked:` to events   pow     demands proof of work
dead      takes connections and never answers       auth    demands a login
"""

import asyncio
import socket
import sys

import nostr_sdk as nostr


class Refuse(nostr.WritePolicy):
    async def admit_event(self, event, socket_addr):
        return nostr.WritePolicyResult.REJECT("not welcome here")


KINDS = {
    "open": lambda builder: builder,
    "stingy": lambda builder: builder.rate_limit(nostr.RateLimit(max_reqs=20, notes_per_minute=6)),
    "refusing": lambda builder: builder.write_policy(Refuse()),
    "pow": lambda builder: builder.min_pow(40),
    "auth": lambda builder: builder.nip42(
        nostr.LocalRelayBuilderNip42(mode=nostr.LocalRelayBuilderNip42Mode.BOTH)
    ),
}


async def start(host, kind):
    if kind == "dead":
        listener = socket.create_server((host, 0))
        return listener, f"ws://{host}:{listener.getsockname()[1]}"
    relay = KINDS[kind](nostr.LocalRelayBuilder().addr(host)).build()
    await relay.run()
    return relay, str(await relay.url()).rstrip("/")


async def main(host, *kinds):
    nostr.uniffi_set_event_loop(asyncio.get_running_loop())
    relays = [await start(host, kind) for kind in kinds]
    print(*(url for _, url in relays), flush=True)
    await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
