# Prints each program that the changelog's "Unreleased" section names after "Breaks:". An entry is an item of a list.
# It fails if an entry that names a program has no "Upgrade:".

function end_entry(    names) {
    if (match(entry, /Breaks:/)) {
        names = substr(entry, RSTART)
        if (entry !~ /Upgrade: *[^ ]/) refuse("has no \"Upgrade:\" step")
        if (names !~ /`[^`]+`/) refuse("names no program in backticks")
        while (match(names, /`[^`]+`/)) {
            print substr(names, RSTART + 1, RLENGTH - 2)
            names = substr(names, RSTART + RLENGTH)
        }
    }
    entry = ""
}

function refuse(fault) {
    print "This entry of the changelog " fault ":" entry > "/dev/stderr"
    has_failed = 1
}

/^(#|- |$)/ { end_entry() }
/^## / { is_unreleased = ($0 == "## Unreleased") }
is_unreleased { entry = entry " " $0 }

END {
    end_entry()
    exit has_failed
}
