// Each letter by itself, to learn which of them no font can draw.
#import "style.typ": data, faces

#set text(font: faces)
#for letter in data.letters [#box(letter) ]
