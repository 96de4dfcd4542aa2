// Package aseprite turns the JSON of an Aseprite sprite sheet into a state table.
//
//   - To load a sheet, call [Decode] and put [Sheet.States] in a StateEvents component.
//   - To draw it, look up the component's Cel() in [Sheet.Cels].
//   - To fire an event on a picture, type its name, such as step, as the user data of a cel.
//   - To hold a window open, type its name in brackets, such as [hit], on each of its cels.
//   - To put several on one cel, give each a line.
//
// Export with Tags and Layers ticked under Meta, and with Ignore Empty, Split Layers and Split Tags
// off. The package reads no images, so it works with any renderer or none.
package aseprite
