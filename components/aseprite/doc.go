// Package aseprite turns the JSON of an Aseprite sprite sheet into a state table.
//
//   - To load a sheet, call [Decode] and put [Sheet.States] in a StateEvents component.
//   - To draw it, look up the component's Cel() in [Sheet.Cels].
//   - To get a hitbox, draw a slice, and call [Sheet.Slice] with Cel().
//   - To fire an event on a picture, type its name, such as step, as a line of a cel's user data.
//   - To hold a window open, type its name in brackets, such as [combo], on each of its cels.
//
// Export with Tags, Layers and Slices ticked under Meta, and with Ignore Empty, Split Tags and
// Split Grid off. The package reads no images, so it works with any renderer or none.
package aseprite
