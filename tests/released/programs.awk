# Writes the Rust blocks of the manual's pages to FOLDER/PAGE#HEADING/N.KIND, where N counts the blocks under that
# heading from 1, and KIND is run, no_run or ignore.

FNR == 1 {
    page = FILENAME
    sub(/.*\//, "", page)
}

/^```/ && is_in_block {
    is_in_block = 0
    close(file)
    file = ""
    next
}

/^```/ {
    is_in_block = 1
    if ($0 !~ /^```rust/) next
    kind = "run"
    if ($0 ~ /no_run/) kind = "no_run"
    if ($0 ~ /ignore/) kind = "ignore"
    section = folder "/" page "#" anchor
    file = section "/" (++blocks[section]) "." kind
    system("mkdir -p \"" section "\"")
    next
}

file != "" { print > file }

!is_in_block && /^#+ / {
    anchor = tolower($0)
    sub(/^#+ /, "", anchor)
    gsub(/[^a-z0-9 _-]/, "", anchor)
    gsub(/ /, "-", anchor)
}
