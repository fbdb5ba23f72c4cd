## Menus

subtitle = The stolen fire
continue = Continue
new-game = New game
options = Options
quit = Quit
paused = Paused
resume = Resume
save = Save
load = Load
to-title = Title screen
back = Back
general = General
controls = Controls
music = Music
effects = Sounds
full-screen = Full screen
language = Language
saved = Saved
loaded = Loaded
not-saved = The game could not be saved.
not-loaded = There is no save that can be loaded.
older-loaded = The latest save cannot be read. This is an earlier one.
cannot-save-now = The game cannot be saved now.
ask-new-game = A new game replaces the one that is saved.
start-again = Start again
ask-load = You will lose all that you have done since you last saved.
go-back = Load
ask-leave-unsaved = The game could not be saved. If you leave, your latest progress is lost.
leave-anyway = Leave anyway
cancel = Cancel
fainted = All goes dark
get-up = Get up again
the-end = Emberwick is warm again
tally = { $minutes ->
        [one] One minute
       *[other] { $minutes } minutes
    }, { $foes } foes. Thank you for playing.
stay = Stay a while
buy = Buy
leave = Goodbye

action-walk = Walk
action-act = Strike or use
action-dash = Dash
action-drink = Drink a potion
action-bag = Bag
action-pause = Pause or skip
action-quick-save = Save
action-quick-load = Load

## Play

place-village = Emberwick
place-workings = The Old Workings
place-caves = The Crystal Caves
place-galleries = The Deep Galleries
place-throne = The King's Hall
verb-talk = Talk
verb-read = Read
verb-pull = Pull
verb-open = Open
goal-smith = Ask Brann for a sword, west of the square
goal-mine = Enter the mine, to the north-east
goal-key = Find the key to the stairs
goal-door = Go down the stairs in the north-west
goal-caves = Find a way through the caves
goal-flame = Find a flame in the west wing
goal-fires = Strike four cold braziers with the cinder blade
goal-king = Win the ember back
goal-rest = Warm your hands

## The bag

hand = Hand
charms = Charms
pockets = Pockets
bag-by-pointer = Drag an item, or press it to use it.
bag-by-keys = Space lifts an item. Enter uses it.
bag-by-gamepad = { $lift } lifts an item. { $use } uses it.
sword = Brann's sword
    .about = Plain, heavy and honest.
cinder-blade = Cinder blade
    .about = It hits twice as hard, and [accent]lights braziers[/]. Put it in your [accent]hand[/], in the bag.
lantern = Miner's lantern
    .about = Wear it as a charm, and you see twice as far.
boots = Swift boots
    .about = Wear them as a charm, and you walk faster.
bell = Biscuit's bell
    .about = Wear it as a charm, and you have [accent]two more hearts[/].
potion = Rosehip potion
    .about = It mends four hearts.
key = Brass key
    .about = It fits the door in the north-west of the workings.
ember = The ember
    .about = It has not gone out in three hundred years.

## Talk. The first word of an id is who speaks.

hero = Wren
hero-promise = Then somebody had better go and ask for it back.
hero-unarmed = Something is squeaking in there. A lot of somethings. I should see Brann first.
hero-locked = Locked. The foreman kept his key in the great hall.
hero-cat = Biscuit! So that is who has been worrying the rats. Come along. What is that on your collar?
hero-demand = There are children sleeping in their coats. Give it back.
hero-ember = Still warm. Come on, little fire. Let us go home.
elder = Old Osric
elder-cold = Wren! The hearth is cold. The rats came in the night and dragged our [accent]ember[/] away.
elder-mine = Their tracks lead into the [accent]old mine[/]. Without the ember, no fire here will outlast the first frost.
elder-smith = Not with bare hands! [accent]Brann[/] will have a sword for you. And talk to the others before you go.
elder-talk = Three hundred years it burned, and I had to be the one who dozed off.
elder-welcome = You have it! Everyone, to the square! Gently now, Wren…
elder-thanks = Let the frost come. And tomorrow, someone take a bucket of coals down to those rats.
elder-glad = I shall never sleep again. Well. Perhaps a little.
smith = Brann
smith-gift = My forge is as cold as a well. This was the last thing to come out of it.
smith-lesson = Strike before they reach you, and [accent]dash[/] when you are cornered. Nothing can hurt you in a dash.
smith-talk = People hide coins in pots. I never told you that.
smith-glad = Not a nick in it! Keep it.
child = Pip
child-talk = [accent]Biscuit[/] chased the rats into the mine, and she has not come back. She is orange. Please look for her!
child-cat = [wave]Biscuit![/] You found her! Keep the bell. She always hated it.
child-glad = [wave]It is so warm![/] Now if only Biscuit would come out of that mine.
herbalist = Sage
herbalist-gift = Into the mine? Then take this, and drink it [accent]before[/] you need it badly.
herbalist-offer = More? { $price } coins a bottle. You can carry five.
herbalist-glad = You smell of smoke and rat. Have a bath.
miner = Dunn
miner-talk = I am going down to see about my cart, as soon as I find my nerve.
miner-hint = Found my nerve, and lost my way. There is a [accent]burning blade[/] to the west, and a cat is yowling to the east.
miner-offer = I have some of Sage's potions. { $price } coins each.
miner-glad = I followed you out. At a safe distance.
baker = Marla
baker-talk = No fire, no bread. We had dough for breakfast.
baker-glad = The first loaf is yours.
fisher = Teo
fisher-talk = They say that the king of the rats is as big as a cart, and about as good at turning.
fisher-glad = Cooked fish! I had nearly forgotten.
farmer = Hobb
farmer-talk = A heart or a coin on the ground will come to you, if you walk near.
farmer-glad = Pumpkin soup tonight, for everyone.
king = The Rat King
king-greeting = [shake]Who tracks mud into my hall?[/] Ah. One of the warm ones from upstairs.
king-threat = Three hundred winters we shivered under your floors. It is [danger]my[/] fire now. [shake]Come and take it![/]
sign = A sign
sign-mine = Emberwick mine. Closed on account of rats.
sign-workings = Rule 1: save often. Rule 2: the key is in the great hall. Rule 3: do not feed the rats.
sign-crate = Push a [accent]crate[/] onto each [accent]plate[/] to open the gate. The lever puts the crates back.
sign-caves = Lamps on past this point. If it glows and squeaks, [accent]dash[/] through what it throws.
sign-galleries = The north gate opens when [accent]four fires[/] burn: two here, and one at the end of each wing.
sign-throne = His hide is thick, but his skull is not. Let him [accent]run into stone[/], and then strike.
