"""Meeting and playing through Nostr relays, for when no direct path exists.

route.py      the way to one peer, through the relays that it was heard on
pool.py       chooses a relay for each packet, and another if that one is late
  receipts.py   learns from peers what reached them
client.py     the connection to one relay
  dial.py       reaches it, through a proxy and TLS where needed
  delivery.py   measures what it delivers
  allowance.py  learns how much it lets us send
server.py     our own relay, `pear-uno seed --listen`
"""
