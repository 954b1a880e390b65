# Every word that the theme shows or says to a reader. A message is a whole sentence or label.
# {{.Name}} is filled in, and a message with one: and other: takes its form from {{.Count}}.
# {{.Range}}, and any other span of numbers, is written by the message range. {{.Level}} and {{.Share}} have their % sign.

# Numbers
range: "{{.Low}} to {{.High}}"
value_true: "true" # what value prints for a claim that holds
value_false: "false"

# The page's frame
frame_skip: Skip to the content
frame_site: Site # names the navigation bar
frame_draft: Draft
frame_date: "{{.Year}}-{{.Month}}-{{.Day}}" # each is digits: 2024, 03, 09
frame_tags: Tags
frame_contents: Contents
frame_pages: {one: "{{.Count}} page", other: "{{.Count}} pages"}
frame_neighbours: Previous and next
frame_previous: Previous
frame_next: Next
frame_colophon: Made with wander, which computes results from seeded chains when the site is built.
lost_text: The walker proposed this address and found no height here. By the rule, it goes back to where it stood.
lost_home: Go to the home page

# Markdown, and the pages that nobody wrote
callout_note: Note
callout_tip: Tip
callout_important: Important
callout_warning: Warning
callout_caution: Caution
markdown_table: Table # names a table that scrolls
markdown_formula: Formula
figure_number: Figure {{.Number}}
title_site: Lessons # of a site that has no title
title_tags: Tags
title_lost: Page not found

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
script_tip: "{{.Label}}: {{.Value}}" # a line of what a chart tells on a tap
script_stride: +{{.Count}} # on the Step button, when it moves several steps
script_stride_name: {one: "Move {{.Count}} step", other: "Move {{.Count}} steps"}

# Figures. An id that ends in _alt is a text alternative, or a sentence of one.
chart_moved_alt: "{{.Y}} against {{.X}}. Its numbers follow the chart."
figure_range: "Central {{.Level}} range"
figure_mean: Mean
figure_step: Step
figure_accept: Accept rate
figure_has: "{{.Value}} has {{.Amount}}"
figure_truth: {one: True value, other: True values}
figure_beyond: "{{.Share}} lies beyond the axis"
figure_grid: {one: "{{.Count}} grid score", other: "{{.Count}} grid scores"}
figure_told: "{{.Label}}: {{.Value}}"
figure_diverged: "{{.Label}} (diverged)"
figure_divergences: {one: "{{.Count}} divergence", other: "{{.Count}} divergences"}
figure_some_divergences: "{{.Shown}} of {{.Count}} divergences"
figure_median: Median
figure_mean_alt: "Mean {{.Value}}, central {{.Level}} range {{.Range}}."
figure_median_alt: "Median {{.Value}}, central {{.Level}} range {{.Range}}."
figure_data: Observed
figure_from_data: From the data
figure_chain: "Chain {{.Name}}"
figure_divergences_alt: {one: "{{.Count}} step diverged.", other: "{{.Count}} steps diverged."}
figure_told_alt: "{{.Label}}: {{.Value}}."
histogram_share: Share
histogram_share_of_steps: Share of steps
histogram_pile: The pile
histogram_exact: Exact answer
histogram_named: "{{.Label}} ({{.Name}})"
histogram_alt: "Histogram of {{.Label}}."
histogram_values_alt: "Histogram of {{.Label}}: {{.Values}}."
histogram_other_alt: "Drawn with it: {{.Name}}."
histogram_prior: Prior
histogram_prior_beyond: "{{.Share}} of the prior lies beyond the axis"
trace_walker: "Walker {{.Number}}"
trace_burn: {one: "First step, dropped", other: "First {{.Count}} steps, dropped"}
trace_alt: {one: "Trace of {{.Label}} over {{.Count}} step.", other: "Trace of {{.Label}} over {{.Count}} steps."}
trace_walker_alt: "Walker {{.Number}} goes from {{.First}} to {{.Last}}, within {{.Range}}."
curve_axis: Height (the peak is 1)
curve_height: Height
curve_peak: "The peak, at {{.Value}}"
curve_visits: "{{.Count}} of the visits"
curve_alt: "The height of {{.Label}} from {{.Range}}: it peaks near {{.Peak}}."
curve_visits_alt: "The walker's visits run from {{.Range}}."
islands_sizes: "{{.Sizes}}, under each island"
islands_alt:
  one: "One island. {{.Sizes}} by {{.Label}}: {{.Values}}."
  other: "A row of {{.Count}} islands. {{.Sizes}} by {{.Label}}: {{.Values}}."
walk_axis: Steps spent here
walk_steps: Steps
walk_from: Stood at
walk_proposal: Proposal
walk_ratio: Ratio
walk_random: Random
walk_verdict: Verdict
walk_ready: Ready. Take a step.
walk_no_height: "Stay: there is no height there."
walk_uphill: "Move: the ratio is 1 or more."
walk_under: "Move: random is under the ratio."
walk_over: "Stay: random is over the ratio."
walk_corrected: This tuned walker's ratio also allows for how it proposes
walk_pile_alt: "The pile after step {{.Step}}."
walk_tallest_alt: "Its tallest bar, at {{.Value}}, holds {{.Count}}."
walk_sea: Sea
walk_at_sea: "Stay: there is only sea there."
walk_momentum: The ratio also allows for the walker's momentum
walk_diverged: "Diverged: the path flew off the hill."
walk_gibbs: "Move: a Gibbs draw is never refused."
walk_nuts: NUTS draws a place along its path.
scatter_first: First step
scatter_shown: "{{.Shown}} of {{.Count}} points shown"
scatter_alt:
  one: "{{.Y}}, from {{.YRange}}, against {{.X}}, from {{.XRange}}: {{.Count}} point."
  other: "{{.Y}}, from {{.YRange}}, against {{.X}}, from {{.XRange}}: {{.Count}} points."
scatter_truth_alt: "{{.Name}}: {{.X}} and {{.Y}}."
scatter_joined: "{{.Shown}} of {{.Count}} places joined"
sweep_nudge: Nudge
sweep_steps: Steps
sweep_burn: Steps dropped
sweep_seed: Seed
sweep_mean: Mean of the pile
predict_span: "{{.Label}}: {{.Range}}"
predict_outside: Outside the data, which covers only # a heading, over a predict_span for each input
predict_within: Within the span of the data
predict_undefined: No value here
band_known: Span of the data
band_alt: "The central {{.Level}} range of {{.Y}} against {{.X}}."
band_at_alt: "At {{.Value}}, it is {{.Range}}."
band_lines: {one: "{{.Count}} draw", other: "{{.Count}} draws"}
band_others: "The points also differ in: {{.Labels}}"
band_data_alt:
  one: "The one observed point lies at {{.Value}}."
  other: "The {{.Count}} observed points run from {{.Range}}."
forest_centre: "{{.Value}} ({{.Range}})"
forest_shown: "{{.Shown}} of {{.Count}} rows shown"
forest_alt:
  one: "Forest plot of {{.Count}} row, with its central {{.Level}} range."
  other: "Forest plot of {{.Count}} rows, each with its central {{.Level}} range."
forest_row_alt: "{{.Name}}. {{.Numbers}}."
pairs_shown: "{{.Shown}} of {{.Count}} unknowns shown"
pairs_alt: "{{.Count}} unknowns, each against each other."
pairs_correlation_alt: "{{.X}} and {{.Y}} have a correlation of {{.Value}}."
pairs_each_alt: "The pile of {{.Label}}."
acf_lag: Lag, in steps
acf_value: Autocorrelation
acf_axis: "Autocorrelation of {{.Label}}"
acf_alt: "Autocorrelation of {{.Label}}, up to a lag of {{.Count}}."
acf_name_alt: "For {{.Name}}."
acf_lag_alt: "At lag {{.Lag}} it is {{.Value}}."
replicas_all: Simulated
replicas_sets: {one: "{{.Count}} simulated set", other: "{{.Count}} simulated sets"}
replicas_share: Share of simulated sets
replicas_rows: Share of rows
replicas_by_row: Simulated, row by row
replicas_density: Density
replicas_above: "{{.Share}} of the sets are as high or higher"
replicas_above_alt: "{{.Name}}: {{.Value}}. {{.Share}} of the simulated sets are as high or higher."
replicas_alt: "{{.Label}}, observed and in {{.Count}} simulated sets. The observed values run from {{.Range}}, with a mean of {{.Mean}}. The sets have means of {{.Means}}, lowest values of {{.Lows}} and highest values of {{.Highs}}."
contour_height: "Contours: {{.Shares}} of the hill"
contour_pile: "Contours: {{.Shares}} of the pile"
contour_on: "{{.Label}} ({{.Share}} contour)"
contour_start: Start
contour_refused: Refused
contour_metropolis: This jump
contour_gibbs: One unknown at a time
contour_hmc: Leapfrog path
contour_nuts: Leapfrog path
contour_height_alt: "Contours of the height over {{.X}} and {{.Y}}."
contour_pile_alt: "Contours of the pile of {{.X}} and {{.Y}}."
contour_region_alt: "The one that holds {{.Share}} spans {{.XRange}} in {{.X}}, and {{.YRange}} in {{.Y}}."
contour_way_alt:
  one: "In {{.Count}} step the walker goes from {{.FromX}} and {{.FromY}} to {{.ToX}} and {{.ToY}}. Moves: {{.Moves}}."
  other: "In {{.Count}} steps the walker goes from {{.FromX}} and {{.FromY}} to {{.ToX}} and {{.ToY}}. Moves: {{.Moves}}."
player_step: Step
player_play: Play
player_run: Run
player_pause: Pause
player_end: End
player_reset: Reset
player_drop: Drop the first stretch

# Tables
table_data: Data of {{.Model}}
table_summary: Summary of {{.Chain}}
table_unknown: Unknown
table_mean: Mean
table_median: median {{.Value}}
table_range: Central {{.Level}} range
table_ess: ESS
table_rhat: R-hat
table_rows: "{{.Count}} rows in all."
table_first_rows:
  one: The first of {{.All}} rows.
  other: The first {{.Count}} of {{.All}} rows.
table_first_unknowns:
  one: The first of {{.All}} unknowns. Among them all, the least ESS is {{.ESS}} and the greatest R-hat {{.Rhat}}.
  other: The first {{.Count}} of {{.All}} unknowns. Among them all, the least ESS is {{.ESS}} and the greatest R-hat {{.Rhat}}.

# Steering
steer_rows: Rows of data
steer_seed: Seed
steer_steps: Steps
steer_burn: Steps dropped
steer_method: Method
steer_step_size: Step size
steer_leapfrogs: Leapfrogs
steer_nudge: Nudge
steer_nudge_of: Nudge of {{.Label}}
steer_start: Start
steer_start_of: Start of {{.Label}}
steer_unmixed: With these settings the walk has not mixed, so do not trust its numbers.
steer_impossible: These settings are impossible, so there is nothing to show.

# Models and listings. Python prints listing_moved and listing_summary, and listing_slope is a comment in it.
listing_otherwise: otherwise
listing_simulate: simulate
listing_prints: "It prints:"
listing_data: Its data, as JSON
listing_moved: moved {{.Moves}} of {{.Steps}}
listing_summary: "{{.Name}} mean {{.Mean}}, {{.Low}} to {{.High}}"
listing_slope: After a tiny imaginary step, the imaginary part of the height is the slope times that step.
