# Every word that the theme shows or says to a reader. A message is a whole sentence or label.
# {{.Name}} is filled in, and a message with one: and other: takes its form from {{.Count}}.

# Numbers
range: "{{.Low}} to {{.High}}"

# The page's frame
frame_skip: Skip to the content
frame_site: Site # names the navigation bar
frame_draft: Draft
frame_tags: Tags
frame_contents: Contents
frame_pages: {one: "{{.Count}} page", other: "{{.Count}} pages"}
frame_neighbours: Previous and next
frame_previous: Previous
frame_next: Next
frame_colophon: Made with wander, which computes results from seeded chains when the site is built.
lost_text: The walker proposed this address and found no height here. By the rule, it goes back to where it stood.
lost_home: Go to the home page

# Questions
ask_name: Question {{.Number}}
ask_title: Your call # the reader's guess, as in calling a coin toss
ask_place: "{{.Number}} of {{.Total}}"
ask_right: Right.
ask_wrong: Not quite.
ask_answer: Answer # a noun, before the right answer
ask_check: Check # a button, which grades a typed number
ask_show: Show the answer
ask_unread: Type a number, such as {{.Example}}.
ask_margin: Anything from {{.Low}} to {{.High}} counts.
ask_restart: Start over

# Steered blocks
steer_name: Settings to try
steer_reset: Put it back # a button, which returns every knob to the page's own value
steer_still: These are the page's own settings.

# Words that scripts say
script_tally: {one: "{{.Count}} of {{.Total}} answered", other: "{{.Count}} of {{.Total}} answered"}
script_score: {one: "{{.Answered}} of {{.Total}} answered, {{.Count}} right", other: "{{.Answered}} of {{.Total}} answered, {{.Count}} right"}
script_first: Your first call
script_first_typed: "Your first call: {{.Call}}"
script_copy: Copy
script_copied: Copied
script_selected: Selected # the code could not be copied, so it was selected
script_loading: Loading…
script_failed: Could not load. Tap to try again.
script_chart: Chart. The left and right arrows read its values.
script_leap: +{{.Count}} # on the Step button, when it moves several steps
script_leap_name: {one: "Move {{.Count}} step", other: "Move {{.Count}} steps"}
