// The JavaScript HyperDHT client. It prints one line of JSON for each line that it reads.
//   node dht-peer.js BOOTSTRAP TOPIC      "announce HOST PORT" gives its key, "lookup" the records
const readline = require('readline')
const DHT = require('hyperdht')

async function main (bootstrap, topic) {
  const dht = new DHT({ bootstrap: [bootstrap] })
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [command, host, port] = line.split(' ')
    if (command === 'announce') {
      const keyPair = DHT.keyPair()
      await dht.announce(topic, keyPair, [{ host, port: Number(port) }]).finished()
      console.log(JSON.stringify(keyPair.publicKey.toString('hex')))
    } else {
      const records = {}
      for await (const reply of dht.lookup(topic)) {
        for (const peer of reply.peers) {
          records[peer.publicKey.toString('hex')] = peer.relayAddresses.map((a) => [a.host, a.port])
        }
      }
      console.log(JSON.stringify(records))
    }
  }
  await dht.destroy()
}

main(process.argv[2], Buffer.from(process.argv[3], 'hex'))
