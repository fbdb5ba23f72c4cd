## Menus

subtitle = Das gestohlene Feuer
continue = Fortsetzen
new-game = Neues Spiel
options = Optionen
quit = Beenden
paused = Pause
resume = Weiter
save = Speichern
load = Laden
to-title = Zum Titelbild
back = Zurück
general = Allgemein
controls = Steuerung
music = Musik
effects = Geräusche
full-screen = Vollbild
language = Sprache
saved = Gespeichert
loaded = Geladen
not-saved = Das Spiel ließ sich nicht speichern.
not-loaded = Kein Spielstand lässt sich laden.
older-loaded = Der letzte Spielstand ist unlesbar. Dies ist ein älterer.
cannot-save-now = Speichern geht gerade nicht.
ask-new-game = Ein neues Spiel ersetzt das gespeicherte.
start-again = Neu anfangen
ask-load = Alles, was du seit dem Speichern erreicht hast, geht verloren.
go-back = Laden
ask-leave-unsaved = Das Spiel ließ sich nicht speichern. Wenn du gehst, ist dein letzter Fortschritt verloren.
leave-anyway = Trotzdem gehen
cancel = Abbrechen
fainted = Alles wird schwarz
get-up = Wieder aufstehen
the-end = Emberwick hat es wieder warm
tally = { $minutes ->
        [one] Eine Minute
       *[other] { $minutes } Minuten
    }, { $foes } Gegner. Danke fürs Spielen.
stay = Noch bleiben
buy = Kaufen
leave = Bis bald

action-walk = Gehen
action-act = Zuschlagen, benutzen
action-dash = Ausweichen
action-drink = Trank trinken
action-bag = Tasche
action-pause = Pause, überspringen
action-quick-save = Speichern
action-quick-load = Laden

## The engine's own words

ui-reset-controls = Zurücksetzen
ui-also-used-for = Auch belegt mit:
ui-press-a-control = Drücke eine Taste…
ui-up = hoch
ui-down = runter
ui-left = links
ui-right = rechts
key-space = Leertaste
key-shift-left = Umschalt
keys-arrows = Pfeile

## Play

place-village = Emberwick
place-workings = Die alten Stollen
place-caves = Die Kristallhöhlen
place-galleries = Die tiefen Gänge
place-throne = Die Königshalle
verb-talk = Reden
verb-read = Lesen
verb-pull = Ziehen
verb-open = Öffnen
goal-smith = Bitte Brann um ein Schwert, westlich vom Platz
goal-mine = Geh ins Bergwerk im Nordosten
goal-key = Finde den Schlüssel zur Treppe
goal-door = Nimm die Treppe im Nordwesten
goal-caves = Finde einen Weg durch die Höhlen
goal-flame = Suche im Westflügel nach einer Flamme
goal-fires = Triff vier kalte Schalen mit der Glutklinge
goal-king = Hol die Glut zurück
goal-rest = Wärm dir die Hände

## The bag

hand = Hand
charms = Talismane
pockets = Fächer
bag-by-pointer = Ziehen verschiebt, Drücken benutzt.
bag-by-keys = Leertaste hebt auf, Enter benutzt.
bag-by-gamepad = { $lift } hebt auf, { $use } benutzt.
sword = Branns Schwert
    .about = Schlicht, schwer und ehrlich.
cinder-blade = Glutklinge
    .about = Trifft doppelt so hart und [accent]entzündet Schalen[/]. Leg sie in der Tasche in deine [accent]Hand[/].
lantern = Grubenlampe
    .about = Als Talisman lässt sie dich doppelt so weit sehen.
boots = Flinke Stiefel
    .about = Als Talisman machen sie dich schneller.
bell = Krümels Glöckchen
    .about = Als Talisman gibt es dir [accent]zwei Herzen mehr[/].
potion = Hagebuttentrank
    .about = Er heilt vier Herzen.
key = Messingschlüssel
    .about = Er passt zur Tür im Nordwesten der Stollen.
ember = Die Glut
    .about = Seit dreihundert Jahren ist sie nicht erloschen.

## Talk. The first word of an id is who speaks.

hero = Wren
hero-promise = Dann sollte wohl jemand hingehen und sie zurückverlangen.
hero-unarmed = Da drin quiekt etwas. Ziemlich viel sogar. Ich gehe besser erst zu Brann.
hero-locked = Abgeschlossen. Der Steiger hatte den Schlüssel in der großen Halle.
hero-cat = Krümel! Du machst also die Ratten so nervös. Komm mit. Was hast du da am Halsband?
hero-demand = Oben schlafen Kinder im Mantel. Gib sie zurück.
hero-ember = Noch warm. Komm, kleines Feuer. Wir gehen heim.
elder = Der alte Osric
elder-cold = Wren! Der Herd ist kalt. Nachts kamen die Ratten und haben unsere [accent]Glut[/] verschleppt.
elder-mine = Die Spur führt ins [accent]alte Bergwerk[/]. Ohne die Glut übersteht hier kein Feuer den ersten Frost.
elder-smith = Nicht mit bloßen Händen! [accent]Brann[/] hat ein Schwert für dich. Und rede vorher mit den anderen.
elder-talk = Dreihundert Jahre hat sie gebrannt, und ausgerechnet ich nicke ein.
elder-welcome = Du hast sie! Alle auf den Platz! Ganz sachte, Wren…
elder-thanks = Der Frost kann kommen. Und morgen bringt jemand den Ratten einen Eimer Kohlen.
elder-glad = Ich schlafe nie wieder. Na ja. Vielleicht ein bisschen.
smith = Brann
smith-gift = Meine Esse ist kalt wie ein Brunnen. Das hier war mein letztes Stück.
smith-lesson = Schlag zu, bevor sie bei dir sind, und [accent]weich aus[/], wenn es eng wird. Dabei trifft dich nichts.
smith-talk = Die Leute verstecken Münzen in Töpfen. Von mir hast du das nicht.
smith-glad = Keine einzige Scharte! Behalt es.
child = Pip
child-talk = [accent]Krümel[/] ist den Ratten ins Bergwerk nachgejagt. Sie ist orange. Bitte such sie!
child-cat = [wave]Krümel![/] Du hast sie gefunden! Behalt das Glöckchen. Sie mochte es nie.
child-glad = [wave]Ist das warm![/] Wenn nur Krümel aus dem Bergwerk käme.
herbalist = Sage
herbalist-gift = Ins Bergwerk? Dann nimm das hier, und trink es, [accent]bevor[/] es dringend wird.
herbalist-offer = Mehr? { $price } Münzen die Flasche. Fünf kannst du tragen.
herbalist-glad = Du riechst nach Rauch und Ratte. Nimm ein Bad.
miner = Dunn
miner-talk = Ich sehe unten nach meiner Lore, sobald ich meinen Mut finde.
miner-hint = Mut gefunden, Weg verloren. Im Westen liegt eine [accent]brennende Klinge[/], im Osten jault eine Katze.
miner-offer = Ich habe Tränke von Sage. { $price } Münzen das Stück.
miner-glad = Ich bin dir nach draußen gefolgt. Mit Abstand.
baker = Marla
baker-talk = Kein Feuer, kein Brot. Zum Frühstück gab es Teig.
baker-glad = Der erste Laib gehört dir.
fisher = Teo
fisher-talk = Der Rattenkönig soll groß wie eine Lore sein, und ungefähr so wendig.
fisher-glad = Gebratener Fisch! Den hatte ich fast vergessen.
farmer = Hobb
farmer-talk = Herzen und Münzen fliegen dir zu, wenn du nah vorbeigehst.
farmer-glad = Heute Abend gibt es Kürbissuppe für alle.
king = Der Rattenkönig
king-greeting = [shake]Wer trägt da Dreck in meine Halle?[/] Ah. Besuch von den Warmen da oben.
king-threat = Dreihundert Winter froren wir unter euren Dielen. Jetzt ist es [danger]mein[/] Feuer. [shake]Hol es dir![/]
sign = Ein Schild
sign-mine = Bergwerk Emberwick. Wegen Ratten geschlossen.
sign-workings = Regel 1: Oft speichern. Regel 2: Der Schlüssel liegt in der großen Halle. Regel 3: Ratten nicht füttern.
sign-crate = Schieb auf jede [accent]Platte[/] eine [accent]Kiste[/], dann öffnet sich das Tor. Der Hebel holt die Kisten zurück.
sign-caves = Ab hier Lampen an. Wenn es glüht und quiekt: dem Wurf [accent]ausweichen[/].
sign-galleries = Das Nordtor öffnet sich, wenn [accent]vier Feuer[/] brennen: zwei hier und eins am Ende jedes Flügels.
sign-throne = Sein Fell ist dick, sein Schädel nicht. Lass ihn [accent]gegen Stein rennen[/] und schlag dann zu.
