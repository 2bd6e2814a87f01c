module pat;
