autocmd BufRead,BufNewFile *.pat set filetype=pat
