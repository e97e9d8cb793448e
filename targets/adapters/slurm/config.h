/* Slurm's internal headers include its build's config.h, of which they need nothing. */
