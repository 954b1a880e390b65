title: Odd data
