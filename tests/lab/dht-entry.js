// One node that joins the lab's DHT from a given address. Prints "ready" when it has.
//   node dht-entry.js BOOTSTRAP HOST
const DHT = require('hyperdht')

const [bootstrap, host] = process.argv.slice(2)
const node = new DHT({ bootstrap: [bootstrap], host, port: 49737, ephemeral: false, firewalled: false })
node.fullyBootstrapped().then(() => console.log('ready'))
