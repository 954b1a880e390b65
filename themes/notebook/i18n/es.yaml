# Spanish. Model-written from en.yaml, which says what each message is for; no native speaker has checked it.
# The reader is tú. The terms are the field's own, not the English lessons' pictures. Walker: cadena. Step: iteración.
# Pile: muestras, which may be of a prior. Height: densidad objetivo. Burn-in: calentamiento. Nudge: escala de la propuesta.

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
lost_text: La cadena propuso esta dirección, pero aquí la densidad es cero. La propuesta se rechaza, y toca volver al punto anterior.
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
ask_title: Tu predicción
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
script_first: Tu primera respuesta
script_first_typed: "Tu primera respuesta: {{.Call}}"
script_copy: Copiar
script_copied: Copiado
script_selected: Seleccionado
script_loading: Cargando…
script_failed: No se pudo cargar. Toca para reintentar.
script_chart: Gráfico. Las flechas izquierda y derecha leen sus valores.
script_tip: "{{.Label}}: {{.Value}}"
script_stride: "+{{.Count}}"
script_stride_name:
  one: "Avanzar {{.Count}} iteración"
  other: "Avanzar {{.Count}} iteraciones"

chart_moved_alt: "{{.Y}} frente a {{.X}}. Las cifras siguen al gráfico."
figure_range: "Intervalo central del {{.Level}}"
figure_mean: Media
figure_step: Iteración
figure_accept: Tasa de aceptación
figure_has: "{{.Value}} tiene {{.Amount}}"
figure_truth:
  one: Valor verdadero
  other: Valores verdaderos
figure_beyond: "El {{.Share}} queda fuera del gráfico"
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
figure_from_data: Según los datos
figure_chain: "Cadena {{.Name}}"
figure_divergences_alt:
  one: "{{.Count}} iteración divergió."
  other: "{{.Count}} iteraciones divergieron."
figure_told_alt: "{{.Label}}: {{.Value}}."
histogram_share: Frecuencia relativa
histogram_share_of_steps: Proporción de muestras
histogram_pile: Muestras
histogram_exact: Distribución exacta
histogram_named: "{{.Label}} ({{.Name}})"
histogram_alt: "Histograma: {{.Label}}."
histogram_values_alt: "Histograma de {{.Label}}: {{.Values}}."
histogram_other_alt: "También se dibuja: {{.Name}}."
histogram_prior: Distribución a priori
histogram_prior_beyond: "El {{.Share}} de la distribución a priori queda fuera del gráfico"
trace_walker: "Cadena {{.Number}}"
trace_burn:
  one: "Calentamiento: primera iteración, descartada"
  other: "Calentamiento: {{.Count}} iteraciones descartadas"
trace_alt:
  one: "Traza de {{.Label}} durante {{.Count}} iteración."
  other: "Traza de {{.Label}} durante {{.Count}} iteraciones."
trace_walker_alt: "La cadena {{.Number}} va de {{.First}} a {{.Last}}, en un rango de {{.Range}}."
curve_axis: Densidad objetivo (máximo = 1)
curve_height: Densidad relativa
curve_peak: "Moda, en {{.Value}}"
curve_visits: "{{.Count}} de las muestras"
curve_alt: "La densidad objetivo en función de {{.Label}}, de {{.Range}}: su máximo está cerca de {{.Peak}}."
curve_visits_alt: "Las muestras van de {{.Range}}."
islands_sizes: "{{.Sizes}}, bajo cada isla"
islands_alt:
  one: "Una isla. {{.Sizes}} por {{.Label}}: {{.Values}}."
  other: "Una fila de {{.Count}} islas. {{.Sizes}} por {{.Label}}: {{.Values}}."
walk_axis: Número de visitas
walk_steps: Visitas
walk_from: Estado
walk_proposal: Propuesta
walk_ratio: Cociente
walk_random: Aleatorio u
walk_verdict: Decisión
walk_ready: Todo listo para la primera iteración.
walk_no_height: "Se rechaza: densidad cero."
walk_uphill: "Se acepta: cociente ≥ 1."
walk_under: "Se acepta: u no llega al cociente."
walk_over: "Se rechaza: u supera el cociente."
walk_corrected: Este cociente incluye la corrección de Hastings por la distribución de propuesta
walk_pile_alt: "El histograma tras la iteración {{.Step}}."
walk_tallest_alt: "Su barra más alta, en {{.Value}}, contiene {{.Count}}."
walk_sea: Mar
walk_at_sea: "Se rechaza: allí solo hay mar."
walk_momentum: El cociente también tiene en cuenta la energía cinética
walk_diverged: "Se rechaza: hubo divergencia."
walk_gibbs: "Se acepta: Gibbs nunca rechaza."
walk_nuts: NUTS elige un punto del trayecto.
scatter_first: Primera iteración
scatter_shown: "Se muestran {{.Shown}} de {{.Count}} puntos"
scatter_alt:
  one: "{{.Y}}, de {{.YRange}}, frente a {{.X}}, de {{.XRange}}: {{.Count}} punto."
  other: "{{.Y}}, de {{.YRange}}, frente a {{.X}}, de {{.XRange}}: {{.Count}} puntos."
scatter_truth_alt: "{{.Name}}: {{.X}} y {{.Y}}."
scatter_joined: "Se unen {{.Shown}} de {{.Count}} posiciones"
sweep_nudge: Escala de la propuesta
sweep_steps: Iteraciones
sweep_burn: Iteraciones de calentamiento
sweep_seed: Semilla
sweep_mean: Media de las muestras
predict_span: "{{.Label}}: {{.Range}}"
predict_outside: "Extrapolación: los datos solo abarcan"
predict_within: Dentro del rango de los datos
predict_undefined: Aquí no hay valor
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
pairs_shown: "Se muestran {{.Shown}} de {{.Count}} parámetros"
pairs_alt: "{{.Count}} parámetros, comparados por pares."
pairs_correlation_alt: "{{.X}} y {{.Y}} tienen una correlación de {{.Value}}."
pairs_each_alt: "Histograma: {{.Label}}."
acf_lag: Retardo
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
replicas_rows: Frecuencia relativa
replicas_by_row: Simulado, fila por fila
replicas_density: Densidad
replicas_above: "El {{.Share}} de los conjuntos iguala o supera este valor"
replicas_above_alt: "{{.Name}}: {{.Value}}. El {{.Share}} de los conjuntos simulados iguala o supera este valor."
replicas_alt: "{{.Label}}, en lo observado y en {{.Count}} conjuntos simulados. Los valores observados van de {{.Range}}, con una media de {{.Mean}}. Los conjuntos tienen medias de {{.Means}}, mínimos de {{.Lows}} y máximos de {{.Highs}}."
contour_height: "Regiones con el {{.Shares}} de la distribución objetivo"
contour_pile: "Regiones con el {{.Shares}} de las muestras"
contour_on: "{{.Label}} (región del {{.Share}})"
contour_start: Inicio
contour_refused: Rechazo
contour_metropolis: Propuesta
contour_gibbs: Un parámetro cada vez
contour_hmc: Trayectoria leapfrog
contour_nuts: Trayectoria leapfrog
contour_height_alt: "Curvas de nivel de la densidad objetivo sobre {{.X}} y {{.Y}}."
contour_pile_alt: "Curvas de nivel de la densidad de las muestras de {{.X}} y {{.Y}}."
contour_region_alt: "La región del {{.Share}} va de {{.XRange}} en {{.X}}, y de {{.YRange}} en {{.Y}}."
contour_way_alt:
  one: "En {{.Count}} iteración, la cadena va de {{.FromX}} y {{.FromY}} a {{.ToX}} y {{.ToY}}. Movimientos: {{.Moves}}."
  other: "En {{.Count}} iteraciones, la cadena va de {{.FromX}} y {{.FromY}} a {{.ToX}} y {{.ToY}}. Movimientos: {{.Moves}}."
player_step: Paso
player_play: Iniciar
player_run: Iniciar
player_pause: Pausa
player_end: Final
player_reset: Volver
player_drop: Descartar el calentamiento

table_data: "Datos de {{.Model}}"
table_summary: "Resumen de {{.Chain}}"
table_unknown: Parám.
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
  one: "El primero de {{.All}} parámetros. Entre todos, el menor ESS es {{.ESS}} y el mayor R-hat, {{.Rhat}}."
  other: "Los primeros {{.Count}} de {{.All}} parámetros. Entre todos, el menor ESS es {{.ESS}} y el mayor R-hat, {{.Rhat}}."

steer_rows: Filas de datos
steer_seed: Semilla
steer_steps: Iteraciones
steer_burn: Iteraciones de calentamiento
steer_method: Método
steer_step_size: Tamaño del paso
steer_leapfrogs: Pasos leapfrog
steer_nudge: Escala de la propuesta
steer_nudge_of: "Escala de la propuesta para {{.Label}}"
steer_start: Valor inicial
steer_start_of: "Valor inicial de {{.Label}}"
steer_unmixed: "Con estos ajustes la cadena no ha convergido: sus resultados no son fiables."
steer_impossible: "Estos ajustes son imposibles: no hay nada que mostrar."

listing_otherwise: en otro caso
listing_simulate: simular
listing_prints: "Imprime:"
listing_data: Sus datos, en JSON
listing_moved: "movimientos: {{.Moves}} de {{.Steps}}"
listing_summary: "{{.Name}} media {{.Mean}}, de {{.Low}} a {{.High}}"
listing_slope: Tras un paso imaginario diminuto, la parte imaginaria de la log-densidad es la derivada por ese paso.
