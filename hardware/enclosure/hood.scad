// The hooded die: a hand-held shaker with an eye slot in its lid. Millimetres.
// Print body, stencil and lid in an opaque black filament:  openscad -D 'part="body"' -o body.stl hood.scad

part = "open"; // [open, shut, body, stencil, lid]

inside = [78, 46, 70];
wall = 2.4;
cell_height = 20;  // the LEDs and wiring, under the stencil
button_hole = 12.2;
lead_hole = 6.4;
slot = [46, 12];
snout = 26;  // the deeper, the narrower the view
skirt = 12;  // overlaps the body, so the lid switch opens before light can get out
play = 0.4;
$fn = 40;

module block(size, grow = 0, z = 0) {
  translate([0, 0, z]) linear_extrude(size.z) offset(grow) square([size.x, size.y], center = true);
}

module body() {
  difference() {
    block(inside + [0, 0, wall], wall, -wall);
    block(inside + [0, 0, 1]);
    for (side = [-1, 1]) translate([side * 11, -inside.y / 2, 34]) rotate([90, 0, 0])
      cylinder(d = button_hole, h = 12, center = true);
    translate([0, inside.y / 2, 6]) rotate([90, 0, 0]) cylinder(d = lead_hole, h = 12, center = true);
  }
  // The thumb goes up into this cowl, so that nobody sees which button locks the roll.
  translate([0, -inside.y / 2 - wall, 12]) difference() {
    translate([-28, -26, 0]) cube([56, 26.1, 40]);
    translate([wall - 28, wall - 26, -wall]) cube([56 - 2 * wall, 30, 40]);
    for (side = [-1, 1]) translate([side * 13, 0.6 - 26, 20]) rotate([90, 0, 0]) linear_extrude(1)
      text(side < 0 ? "TRUE" : "FALSE", size = 5, halign = "center");
  }
  // Three light-tight cells, with a channel along the back for the wires.
  for (x = [-1, 1] * inside.x / 6) translate([x - 0.8, -inside.y / 2, 0]) cube([1.6, inside.y - 8, cell_height]);
  translate([-inside.x / 2, inside.y / 2 - 9.6, 3]) cube([inside.x, 1.6, cell_height - 3]);
  // A shelf for the reed switch, under the lid's magnet.
  translate([-10, -inside.y / 2, inside.z - 7]) rotate([90, 0, 90]) linear_extrude(20)
    polygon([[0, -5], [5, 0], [5, 2], [0, 2]]);
}

module star(radius) {
  polygon([for (n = [0:9]) (n % 2 ? 0.42 : 1) * radius * [sin(36 * n), cos(36 * n)]]);
}

module stencil() {
  linear_extrude(1.6) difference() {
    square([inside.x, inside.y] - [2, 2] * play, center = true);
    for (face = [[-1, "T"], [1, "F"]]) translate([face[0] * inside.x / 3, -4])
      text(face[1], size = 19, font = "Liberation Sans:style=Bold", halign = "center", valign = "center");
    translate([0, -5]) star(11);
    translate([0, inside.y / 2]) square([10, 8], center = true);  // for the switches' wires
  }
}

module lid() {
  difference() {
    union() {
      block([inside.x, inside.y, skirt + wall], 2 * wall + play, -skirt);
      block([slot.x, slot.y, snout], wall);
    }
    block([inside.x, inside.y, skirt + 1], wall + play, -skirt - 1);
    block([slot.x, slot.y, snout + 2], 0, -1);
    translate([0, 4 - inside.y / 2, -0.1]) cylinder(d = 6.2, h = 1.7);  // a 6 x 1.5 magnet
  }
}

if (part == "body") body();
if (part == "stencil") stencil();
if (part == "lid") lid();
if (part == "open" || part == "shut") {
  color("dimgray") body();
  color("silver") translate([0, 0, part == "open" ? inside.z + 22 : cell_height]) stencil();
  color("gray") translate([0, 0, inside.z + (part == "open" ? 70 : 0)]) lid();
}
