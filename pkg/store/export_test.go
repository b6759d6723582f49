package store

import "database/sql"

func (s *Store) Writer() *sql.DB { return s.writer }

var NewScratchOf = newScratch
