# R's values for the recipes that compare groups. From the project's root:
#   Rscript tests/exercises/recipes_groups.R
library(jsonlite); library(emmeans)
birds <- na.omit(read.csv("data/penguins.csv"))
fit <- lm(body_mass ~ species * sex, birds)
parts <- function(row) list(estimate = row$estimate, interval = c(row$lower.CL, row$upper.CL))
out <- list()

males <- emmeans(fit, "species", at = list(sex = "male"))
pair <- function(means, adjust = "tukey", reverse = TRUE)
  parts(confint(pairs(means, reverse = reverse), adjust = adjust)[1, ])
out$tukey_interval <- list(right = pair(males), not_adjusted = pair(males, "none"),
  other_adjustment = pair(males, "bonferroni"), other_adjustment = pair(males, "scheffe"),
  pair_reversed = pair(males, reverse = FALSE), averaged_over = pair(emmeans(fit, "species")))

chosen <- contrast(emmeans(fit, "species", at = list(sex = "female")), list(c(-1, 0.5, 0.5)))
scheffe <- function(rank) parts(confint(chosen, adjust = "scheffe", scheffe.rank = rank))
out$scheffe_interval <- list(right = scheffe(2), one_contrast = parts(confint(chosen)),
  groups_for_contrasts = scheffe(3))

means <- function(weights) list(means = summary(emmeans(fit, "sex", weights = weights))$emmean)
out$marginal_means <- list(right = means("equal"), observed_mix = means("proportional"),
  raw_means = list(means = as.vector(tapply(birds$body_mass, birds$sex, mean))))

lines <- unlist(lapply(names(out), function(recipe) lapply(seq_along(out[[recipe]]), function(i)
  toJSON(list(recipe, names(out[[recipe]])[i], out[[recipe]][[i]]), auto_unbox = TRUE, digits = I(9)))))
writeLines(c("[", paste(lines, collapse = ",\n"), "]"), "tests/exercises/recipes_groups.json")
