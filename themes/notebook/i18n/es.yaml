# Spanish. Model-written from en.yaml, which says what each message is for; no native speaker has checked it.
# The reader is tú. Walker: caminante. Pile: montón. Hill: colina. Nudge: amplitud.

range: "{{.Low}} a {{.High}}"
value_true: verdadero
value_false: falso

frame_skip: Saltar al contenido
frame_site: Sitio
frame_draft: Borrador
frame_date: "{{.Day}}/{{.Month}}/{{.Year}}"
frame_tags: Etiquetas
frame_contents: Contenido
frame_pages:
  one: "{{.Count}} página"
  other: "{{.Count}} páginas"
frame_neighbours: Páginas anterior y siguiente
frame_previous: Anterior
frame_next: Siguiente
frame_colophon: Hecho con wander, que calcula los resultados al generar el sitio, a partir de cadenas con semilla fija.
lost_text: El caminante propuso esta dirección y no encontró aquí altura alguna. Como manda la regla, vuelve adonde estaba.
lost_home: Ir a la página de inicio

callout_note: Nota
callout_tip: Consejo
callout_important: Importante
callout_warning: Advertencia
callout_caution: Cuidado
markdown_table: Tabla
markdown_formula: Fórmula
figure_number: "Figura {{.Number}}"
title_site: Lecciones
title_tags: Etiquetas
title_lost: Página no encontrada

ask_name: "Pregunta {{.Number}}"
ask_title: Tu apuesta
ask_place: "{{.Number}} de {{.Total}}"
ask_right: Correcto.
ask_wrong: No del todo.
ask_answer: Respuesta
ask_check: Comprobar
ask_show: Ver la respuesta
ask_unread: "Escribe un número, por ejemplo {{.Example}}."
ask_margin: "Vale cualquier valor de {{.Low}} a {{.High}}."
ask_restart: Volver a empezar

steer_name: Ajustes para probar
steer_reset: Restablecer

script_tally:
  one: "{{.Count}} de {{.Total}} respondida"
  other: "{{.Count}} de {{.Total}} respondidas"
script_score:
  one: "Respondidas: {{.Answered}} de {{.Total}}, con {{.Count}} acierto"
  other: "Respondidas: {{.Answered}} de {{.Total}}, con {{.Count}} aciertos"
script_first: Tu primera apuesta
script_first_typed: "Tu primera apuesta: {{.Call}}"
script_copy: Copiar
script_copied: Copiado
script_selected: Seleccionado
script_loading: Cargando…
script_failed: No se pudo cargar. Toca para reintentar.
script_chart: Gráfico. Las flechas izquierda y derecha leen sus valores.
script_tip: "{{.Label}}: {{.Value}}"
script_leap: "+{{.Count}}"
script_leap_name:
  one: "Avanzar {{.Count}} paso"
  other: "Avanzar {{.Count}} pasos"

chart_moved_alt: "{{.Y}} frente a {{.X}}. Las cifras siguen al gráfico."
figure_range: "Intervalo central del {{.Level}}"
figure_mean: Media
figure_step: Paso
figure_accept: Tasa de aceptación
figure_has: "{{.Value}} tiene {{.Amount}}"
figure_truth:
  one: Valor verdadero
  other: Valores verdaderos
figure_beyond: "El {{.Share}} queda fuera del eje"
figure_grid:
  one: "{{.Count}} punto de rejilla"
  other: "{{.Count}} puntos de rejilla"
figure_told: "{{.Label}}: {{.Value}}"
figure_diverged: "{{.Label}} (divergencia)"
figure_divergences:
  one: "{{.Count}} divergencia"
  other: "{{.Count}} divergencias"
figure_some_divergences: "{{.Shown}} de {{.Count}} divergencias"
figure_median: Mediana
figure_mean_alt: "Media {{.Value}}, intervalo central del {{.Level}} de {{.Range}}."
figure_median_alt: "Mediana {{.Value}}, intervalo central del {{.Level}} de {{.Range}}."
figure_data: Observado
figure_divergences_alt:
  one: "{{.Count}} paso divergió."
  other: "{{.Count}} pasos divergieron."
figure_told_alt: "{{.Label}}: {{.Value}}."
histogram_share: Proporción
histogram_share_of_steps: Proporción de pasos
histogram_pile: El montón
histogram_exact: Solución exacta
histogram_named: "{{.Label}} ({{.Name}})"
histogram_alt: "Histograma: {{.Label}}."
histogram_values_alt: "Histograma de {{.Label}}: {{.Values}}."
histogram_other_alt: "También se dibuja: {{.Name}}."
histogram_prior: A priori
histogram_prior_beyond: "El {{.Share}} de la a priori queda fuera del eje"
trace_walker: "Caminante {{.Number}}"
trace_burn:
  one: Primer paso, descartado
  other: "Primeros {{.Count}} pasos, descartados"
trace_alt:
  one: "Traza de {{.Label}} durante {{.Count}} paso."
  other: "Traza de {{.Label}} durante {{.Count}} pasos."
trace_walker_alt: "El caminante {{.Number}} va de {{.First}} a {{.Last}}, en un rango de {{.Range}}."
curve_axis: Altura (cima = 1)
curve_height: Altura
curve_peak: "La cima, en {{.Value}}"
curve_visits: "{{.Count}} de las visitas"
curve_alt: "La altura según {{.Label}}, de {{.Range}}: la cima está cerca de {{.Peak}}."
curve_visits_alt: "Las visitas del caminante van de {{.Range}}."
islands_sizes: "{{.Sizes}}, bajo cada isla"
islands_alt:
  one: "Una isla. {{.Sizes}} por {{.Label}}: {{.Values}}."
  other: "Una fila de {{.Count}} islas. {{.Sizes}} por {{.Label}}: {{.Values}}."
walk_axis: Pasos en este lugar
walk_steps: Pasos
walk_from: Estaba en
walk_proposal: Propuesta
walk_ratio: Cociente
walk_random: Azar
walk_verdict: Veredicto
walk_ready: Listo. Da un paso.
walk_no_height: "Se queda: allí no hay altura."
walk_uphill: "Avanza: el cociente es 1 o más."
walk_under: "Avanza: azar menor que el cociente."
walk_over: "Se queda: azar mayor que el cociente."
walk_corrected: El cociente de este caminante ajustado también tiene en cuenta cómo propone
walk_pile_alt: "El montón tras el paso {{.Step}}."
walk_tallest_alt: "Su barra más alta, en {{.Value}}, contiene {{.Count}}."
walk_sea: Mar
walk_at_sea: "Se queda: allí solo hay mar."
walk_momentum: El cociente también tiene en cuenta el impulso del caminante
walk_diverged: "Divergió: la ruta se salió de la colina."
walk_gibbs: "Avanza: Gibbs nunca rechaza."
walk_nuts: NUTS sortea un punto de su ruta.
scatter_first: Primer paso
scatter_shown: "Se muestran {{.Shown}} de {{.Count}} puntos"
scatter_alt:
  one: "{{.Y}}, de {{.YRange}}, frente a {{.X}}, de {{.XRange}}: {{.Count}} punto."
  other: "{{.Y}}, de {{.YRange}}, frente a {{.X}}, de {{.XRange}}: {{.Count}} puntos."
scatter_truth_alt: "{{.Name}}: {{.X}} y {{.Y}}."
scatter_joined: "Se unen {{.Shown}} de {{.Count}} posiciones"
sweep_nudge: Amplitud
sweep_steps: Pasos
sweep_burn: Pasos descartados
sweep_seed: Semilla
sweep_mean: Media del montón
sweep_dropped: Primer tramo, descartado
predict_span: "{{.Label}}: {{.Range}}"
predict_outside: Fuera de los datos, que solo abarcan
predict_within: Dentro del rango de los datos
predict_undefined: Aquí no hay valor
predict_thinned: "Con {{.Shown}} de los {{.Count}} pasos conservados"
band_known: Rango de los datos
band_alt: "El intervalo central del {{.Level}} de {{.Y}} frente a {{.X}}."
band_at_alt: "En {{.Value}}, va de {{.Range}}."
band_lines:
  one: "{{.Count}} muestra"
  other: "{{.Count}} muestras"
band_others: "Los puntos también difieren en: {{.Labels}}"
band_data_alt:
  one: "El único punto observado está en {{.Value}}."
  other: "Los {{.Count}} puntos observados van de {{.Range}}."
forest_centre: "{{.Value}} ({{.Range}})"
forest_shown: "Se muestran {{.Shown}} de {{.Count}} filas"
forest_alt:
  one: "Diagrama de bosque de {{.Count}} fila, con su intervalo central del {{.Level}}."
  other: "Diagrama de bosque de {{.Count}} filas, cada una con su intervalo central del {{.Level}}."
forest_row_alt: "{{.Name}}. {{.Numbers}}."
pairs_shown: "Se muestran {{.Shown}} de {{.Count}} incógnitas"
pairs_alt: "{{.Count}} incógnitas, cada una frente a las demás."
pairs_correlation_alt: "{{.X}} y {{.Y}} tienen una correlación de {{.Value}}."
pairs_each_alt: "El montón de {{.Label}}."
acf_lag: Retardo, en pasos
acf_value: Autocorrelación
acf_axis: "Autocorrelación: {{.Label}}"
acf_alt: "Autocorrelación de {{.Label}}, hasta el retardo {{.Count}}."
acf_name_alt: "Para {{.Name}}."
acf_lag_alt: "En el retardo {{.Lag}} vale {{.Value}}."
replicas_all: Simulado
replicas_sets:
  one: "{{.Count}} conjunto simulado"
  other: "{{.Count}} conjuntos simulados"
replicas_share: Proporción de conjuntos
replicas_rows: Proporción de filas
replicas_density: Densidad
replicas_above: "El {{.Share}} de los conjuntos iguala o supera este valor"
replicas_above_alt: "{{.Name}}: {{.Value}}. El {{.Share}} de los conjuntos simulados iguala o supera este valor."
replicas_alt: "{{.Label}}, en lo observado y en {{.Count}} conjuntos simulados. Los valores observados van de {{.Range}}, con una media de {{.Mean}}. Los conjuntos tienen medias de {{.Means}}, mínimos de {{.Lows}} y máximos de {{.Highs}}."
contour_height: "Contornos: {{.Shares}} de la colina"
contour_pile: "Contornos: {{.Shares}} del montón"
contour_on: "{{.Label}} (contorno del {{.Share}})"
contour_start: Inicio
contour_refused: Rechazado
contour_metropolis: Este salto
contour_gibbs: Una incógnita cada vez
contour_hmc: Ruta leapfrog
contour_nuts: Ruta leapfrog
contour_height_alt: "Contornos de la altura sobre {{.X}} y {{.Y}}."
contour_pile_alt: "Contornos del montón de {{.X}} y {{.Y}}."
contour_region_alt: "El que encierra el {{.Share}} va de {{.XRange}} en {{.X}}, y de {{.YRange}} en {{.Y}}."
contour_way_alt:
  one: "En {{.Count}} paso, el caminante va de {{.FromX}} y {{.FromY}} a {{.ToX}} y {{.ToY}}. Movimientos: {{.Moves}}."
  other: "En {{.Count}} pasos, el caminante va de {{.FromX}} y {{.FromY}} a {{.ToX}} y {{.ToY}}. Movimientos: {{.Moves}}."
player_step: Paso
player_play: Iniciar
player_run: Iniciar
player_pause: Pausa
player_end: Final
player_reset: Volver
player_drop: Descartar el primer tramo

table_data: "Datos de {{.Model}}"
table_summary: "Resumen de {{.Chain}}"
table_unknown: Incógnita
table_mean: Media
table_median: "mediana {{.Value}}"
table_range: "{{.Level}} central"
table_ess: ESS
table_rhat: R-hat
table_rows: "{{.Count}} filas en total."
table_first_rows:
  one: "La primera de {{.All}} filas."
  other: "Las primeras {{.Count}} de {{.All}} filas."
table_first_unknowns:
  one: "La primera de {{.All}} incógnitas. Entre todas, el menor ESS es {{.ESS}} y el mayor R-hat, {{.Rhat}}."
  other: "Las primeras {{.Count}} de {{.All}} incógnitas. Entre todas, el menor ESS es {{.ESS}} y el mayor R-hat, {{.Rhat}}."

steer_rows: Filas de datos
steer_seed: Semilla
steer_steps: Pasos
steer_burn: Pasos descartados
steer_method: Método
steer_step_size: Tamaño del paso
steer_leapfrogs: Pasos leapfrog
steer_nudge: Amplitud
steer_nudge_of: "Amplitud de {{.Label}}"
steer_start: Inicio
steer_start_of: "Inicio de {{.Label}}"
steer_unmixed: "Así, la cadena no se mezcla: no confíes en sus cifras."
steer_impossible: "Estos ajustes son imposibles: no hay nada que mostrar."

listing_otherwise: en otro caso
listing_prints: "Imprime:"
listing_data: Sus datos, en JSON
listing_moved: "movimientos: {{.Moves}} de {{.Steps}}"
listing_summary: "{{.Name}} media {{.Mean}}, de {{.Low}} a {{.High}}"
listing_slope: Tras un paso imaginario diminuto, la parte imaginaria de la altura es la pendiente por ese paso.
