"""Finding the room's peers over UDP: on the LAN, in the DHT, and through routers."""
