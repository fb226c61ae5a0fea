"""Room names that the program makes up, and how to read one that was passed on by voice.

A room's name is its secret. Five words out of 512 make 2**45 names, too many to try in advance.
"""

import re
import secrets
import unicodedata

from pear_uno.text import room_name

WORDS_IN_A_NAME = 5

# No word sounds like another, begins another, or is within two typing slips of another.
# Never remove one: names that hold it would then have to be typed exactly.
_WORDS = """
acorn acrobat airport album almond alphabet anchor angel animal antelope apricot apron aquarium
artist astronaut athlete atlas attic autumn avocado backpack bakery balcony balloon bamboo banana
bandage banjo baseball bathtub bedroom bicycle biscuit blanket blizzard blossom bonfire bonus
bottle bracelet branch breakfast bridge broccoli bronze bubble bucket buffalo bumblebee bungalow
burrito butterfly button cabbage cabin cactus calendar camera campfire canary canyon captain
caramel caravan cardigan carnival carpet cartoon castle champion chapter cheddar cheerful cherry
chimney chipmunk chocolate cinema cinnamon circle citrus clarinet classroom clever cobra cobweb
coconut coffee compass computer concert cookie copper cosmic costume cottage cousin crocodile
crystal cucumber cupcake curious cushion custard daffodil daisy dancer dandelion dentist detective
diamond dinosaur disco doctor dolphin domino donkey doodle doorbell dragon drizzle drummer duckling
earmuff echo eclipse elbow electric elephant elevator emerald emperor engine evening explorer
eyebrow fabric factory family famous fancy farmer feather festival fiddle finger firefly fireworks
flamingo fluffy football forest fortune fossil fountain freckle freezer friday friendly frosty
furniture gadget galaxy gallop garage garden garlic gentle giant giraffe glitter goblin goggles
graceful gravy guitar gumdrop gymnast haircut hallway hamburger hammock hamster handle harmony
harvest haystack hazel hedgehog helmet helpful hexagon hiccup highway hippo holiday homework
horizon hornet hundred hungry hurricane iceberg igloo insect inventor island jaguar jasmine jelly
jigsaw jingle journey joyful juggler jukebox jumbo jupiter kangaroo kayak ketchup keyboard kingdom
kitchen kiwi koala ladder ladybug lagoon lantern laptop laughter laundry lavender lemon library
lilac liquid lobster lollipop lucky luggage lullaby lunchbox macaroni machine magazine magnet
mailbox mammoth mansion maple marathon marigold marmalade mascot meadow memory menu mermaid message
midnight milkshake million mirror mitten moment monday mongoose morning mosquito muffin museum
mushroom music mystery nachos napkin nature necklace nectar needle neptune network newspaper ninja
notebook november nugget number nutmeg oatmeal ocean october octopus office olive onion opera
orange orbit orchard orchestra ostrich otter outfit oxygen package padlock palace pancake panda
paper parachute parcel parrot partner passport pastry peanut pelican pencil penguin perfume pickle
picnic picture pigeon piglet pillow pineapple pirate pizza plastic platypus pluto poem poncho
popcorn poppy porcupine porridge portrait postcard potato powder pretzel princess printer promise
propeller pudding pumpkin puppet puzzle pyramid python question quiet rabbit radar radish rainbow
rascal raspberry recipe rectangle reindeer reptile rescue rhino ribbon river robot rodeo rooftop
royal rugby safari salad sandwich sardine satellite saturday sausage scarecrow scissors scooter
scorpion seagull seahorse seashell seaweed secret seven shampoo shelter sheriff shoelace shoulder
shovel signal silent sister skyline sleepy slipper smoothie snorkel snowflake soccer soda spaceship
spaghetti sparkle spider spinach splendid sponge sprinkle squirrel stadium stallion stapler statue
sticker stingray stopwatch story student studio submarine subway sugar suitcase sunflower sunset
surfboard surprise sushi swimmer tadpole tangerine taxi teapot teaspoon teddy telephone telescope
temple tennis thimble thousand thunder tiptoe tofu tomorrow toolbox tornado towel tractor traffic
treasure triangle trolley trombone trophy tropical truffle trumpet tuba tuesday tugboat tulip
tunnel turkey turtle tuxedo twinkle umbrella umpire uncle unicorn universe upstairs valley vanilla
vegetable village vinegar violin visitor vitamin volcano voyage vulture waffle walrus wardrobe
waterfall weasel weekend welcome whistle wildlife windmill wizard wombat workshop yesterday zero
zigzag
"""
WORDS = tuple(_WORDS.split())


def make_room_name() -> str:
    return "-".join(secrets.choice(WORDS) for _ in range(WORDS_IN_A_NAME))


def read_room_name(typed: str) -> str:
    """A made-up name comes back as it was made, whatever its letter case, spaces and punctuation.

    Any other name is one that somebody chose. It stays exact, or is refused with a `Refusal`.
    """
    letters = "".join(_split(typed))  # So "pop corn" is as good as "popcorn".
    words = re.findall("|".join(WORDS), letters)
    if len(words) == WORDS_IN_A_NAME and "".join(words) == letters:
        return "-".join(words)
    return room_name(typed)


def is_made_up(name: str) -> bool:
    words = _split(name)
    return len(words) == WORDS_IN_A_NAME and all(word in WORDS for word in words)


def suggest_room_name(name: str) -> str | None:
    """The made-up name that `name` may be a slip for. Only offer it: `name` may be a chosen one."""
    words = _split(name)
    unknown = [word for word in words if word not in WORDS]
    if len(words) != WORDS_IN_A_NAME or not 0 < len(unknown) < WORDS_IN_A_NAME / 2:
        return None
    return "-".join(_nearest(word) if word in unknown else word for word in words)


def _nearest(typed: str) -> str:
    """Of words equally far, the one with the same letters wins: they were probably swapped."""
    return min(WORDS, key=lambda word: (edit_distance(typed, word), len(set(typed) ^ set(word))))


def edit_distance(one: str, other: str) -> int:
    """How many letters must be added, dropped or replaced to turn one word into the other."""
    row = list(range(len(other) + 1))
    for number, letter in enumerate(one, 1):
        above, row = row, [number]
        for place, theirs in enumerate(other):
            row.append(min(above[place + 1] + 1, row[-1] + 1, above[place] + (letter != theirs)))
    return row[-1]


def _split(typed: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", typed).casefold()
    return "".join(" " if _is_separator(char) else char for char in plain).split()


def _is_separator(char: str) -> bool:
    """Punctuation, or an invisible mark such as chat programs put into long words."""
    category = unicodedata.category(char)
    return category.startswith("P") or category == "Cf" or char == "\N{MINUS SIGN}"
