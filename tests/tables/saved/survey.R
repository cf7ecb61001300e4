# Saves one small survey in each statistical package's format, and as R writes text.
library(haven)
survey <- data.frame(y = c(2.5, -9, 4.5, 7.75), town = c("Αθήνα", "New York", "", "Rome"),
                     day = as.Date("2024-01-31") + 0:3)
survey$soil <- labelled(c(2, 1, 9, 2), c(sand = 1, clay = 2, refused = 9))
survey$liking <- labelled(c(1, 4, 7, 5), c(low = 1, high = 7))

spss <- survey
spss$y <- labelled_spss(survey$y, na_range = c(-9, -1))
spss$soil <- labelled_spss(c(2, 1, 9, 2), c(sand = 1, clay = 2, refused = 9), na_values = 9)
write_sav(spss, "survey.sav")
write_sav(spss, "survey.zsav", compress = "zsav")

survey$y[2] <- tagged_na("a")
survey$soil <- labelled(c(2L, 1L, NA, 2L), c(sand = 1L, clay = 2L))
write_dta(survey, "survey.dta")

survey$y[2] <- NA
survey <- zap_labels(survey)
attr(survey$soil, "format.sas") <- "SOIL"
write_sas(survey, "survey.sas7bdat")
write_xpt(survey, "survey.xpt")

row.names(survey) <- c("a b", "c", "d", "e")
write.table(survey, "survey.txt")
write.csv2(survey, "survey.csv")
