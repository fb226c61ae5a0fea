// A Hyperswarm peer, to measure against. Prints "announced", and "connected" when data has come.
//   node hyperswarm-peer.js BOOTSTRAP TOPIC
const Hyperswarm = require('hyperswarm')

const [bootstrap, topic] = process.argv.slice(2)
const swarm = new Hyperswarm({ bootstrap: [bootstrap] })
swarm.on('connection', (socket) => {
  socket.on('error', () => {})
  socket.once('data', () => console.log('{"type": "connected"}'))
  socket.write('hello')
})
swarm.join(Buffer.from(topic, 'hex')).flushed().then(() => console.log('{"type": "announced"}'))
