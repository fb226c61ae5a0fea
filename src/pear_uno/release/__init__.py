"""Signs, serves, fetches and installs the program itself. Knows no game.

A link holds a publisher's key (link). The publisher signs a manifest that lists the hash of each
piece of a file (manifest, publish). Seeders (seed) hand manifests and pieces (protocol) to
fetchers (fetch), who keep what passes the checks (store). The installer checks it all once more on
the way to the bin folder, and notes what it did (installation) for later updates.
"""
