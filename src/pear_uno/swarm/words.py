"""Words that are easy to say and spell, for fingerprints."""

# People and scripts may have noted a friend's fingerprint, so this list must never change.
_WORDS = """
acorn actor album alley almond amber anchor angel ankle apron arch arrow artist atlas attic autumn
award axle baby bacon badge bagel balloon bamboo barn basil basket beacon beaver bench bike bird
biscuit bison blanket boat bonus book boot bottle bowl box brave brick bridge bronze brook broom
brush bubble bucket buddy buffalo bunny bus button cabin cable cactus cake calm camel camera camp
canal candle candy canoe canyon cape captain card cargo carpet carrot castle cat cave cedar cello
chair chalk cheese chef cherry chess chimney circus city clay clever cliff clock cloud clover clown
coach cobra cocoa coconut coffee comet compass cookie copper corn cosmic cotton crab crane crayon
cream cricket crow crown crystal cube cup curry daisy dance dawn desk diamond dice dingo dinner
disco doctor dog dolphin dome donkey door dove dragon dream drum duck dune dusk eagle earth easel
echo egg elbow elf elk ember emerald emu engine fable falcon fancy farm feather fence fern ferret
fiddle field fig finch fire fish flag flame flute foam fog forest fork fossil fountain fox fresh
frog frost fruit fudge funny galaxy garden garlic gecko gem ghost giant gift ginger giraffe glass
globe glove goat gold golf gorilla grape grass gravy guitar gull hammer hammock hamster happy harp
hat hawk hazel hedge hero heron hill hippo holly honey house hut ice icon igloo iguana ink iris
iron ivory jacket jade jaguar jam jar jazz jelly jet jigsaw jolly journal juice jumbo jungle kayak
kettle king kiosk kite kitten kiwi koala ladder lake lamb lamp lantern laser lava lawn leaf legend
lemon lemur lentil leopard letter lilac lily lime linen lion lizard lobster lodge lotus lucky lunar
lunch magic magnet magpie mango maple marble market mask meadow menu meteor milk mint mirror mitten
mole monkey moon moss motor mountain mouse muffin mug museum music napkin navy needle nest newt
nickel ninja noble noodle north novel nugget nutmeg oak oasis ocean octopus olive onion opal opera
orange orbit orchid organ ostrich otter oven owl oyster paint palace palm pancake panther paper
parade park parrot party pasta peach peanut pebble pelican pencil penguin pepper piano pickle
picnic pigeon pilot pine pirate pizza planet plaza plum pocket poem polar pond pony poodle popcorn
pretzel prince prism pudding puffin puma pumpkin puppy purple puzzle quail queen quest quick quiet
quilt quiz rabbit radar radio radish raft rainbow raisin ranch raven reef rhino ribbon riddle river
robin robot rocket rodeo roof rope royal ruby saddle safari sailor salsa salt satin scarf school
scout seal shadow shark shell ship silk skate sloth snail snow sock soda sofa solar song soup spark
sparrow spice spider sponge spoon spring stamp star stone storm sugar summer sunny sushi swan swift
table taco tango teapot temple tennis tent thunder tiger timber toffee tomato topaz torch tower
tractor train tree trout truck trumpet tuba tulip tuna tunnel turnip turtle twig umbrella uncle
unicorn valley vanilla vase velvet violet violin volcano waffle wagon walnut walrus wand water
wheat whistle willow window winter wizard wolf wombat yacht yak yarn yoga zebra zero zigzag zoo
"""
WORDS = tuple(_WORDS.split())
