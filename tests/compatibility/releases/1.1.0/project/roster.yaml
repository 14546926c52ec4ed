game: modulo
roster: {file: class.csv, id: Email, name: [First name]}
closes: 2999-03-01 18:00 Europe/Paris
