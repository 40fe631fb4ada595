"""What the page says about a frame."""

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from page import PageTest

# The name of a node, a material and a pass.
MARKUP = "</script><img src=x onerror=alert(1)>&amp;"
TETRAHEDRON = "v 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n"
SHADERS = {
    # Each pass after the first shows nothing, for a different reason.
    "idle": f"""Pass {{ Name "{MARKUP}" Stencil {{ Ref 3 Pass Replace }} }}
        Pass {{ Stencil {{ Ref 3 Comp NotEqual }} }}
        Pass {{ ZTest Greater }}
        Pass {{ Blend Zero One }}""",
    "layers": """Blend SrcAlpha OneMinusSrcAlpha
        Pass { Color (1, 0, 0, 1) }
        Pass { Color (0, 1, 0, 1) }
        Pass { Color (0, 0, 1, 0.5) }
        Pass { Color (1, 1, 1, 0) }""",
}
IDLE = "model.obj --size 120x120 --shader idle.shader"


class Contents(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.folder / "model.obj").write_text(f"mtllib model.mtl\no {MARKUP}\nusemtl {MARKUP}\n{TETRAHEDRON}")
        (cls.folder / "model.mtl").write_text(f"newmtl {MARKUP}\nKd 1 0.5 0")
        for name, passes in SHADERS.items():
            (cls.folder / f"{name}.shader").write_text(f'Shader "Test" {{ SubShader {{ {passes} }} }}')

    def test_the_buffers_are_those_that_render_writes(self):
        self.inspect(IDLE)
        self.assert_shows("#picture", IDLE)
        for buffer in ["depth", "stencil", "color"]:
            self.click(f"#{buffer}")
            self.assert_shows("#picture", f"{IDLE} --buffer {buffer}")

    def test_names_stay_text(self):
        self.inspect(IDLE)
        self.assertIn(f"model.obj › {MARKUP} › {MARKUP}", self.texts(".draw b")[0])
        self.assertEqual(self.texts("#details dd"), ["model.obj", MARKUP, MARKUP])
        self.assertIn(MARKUP, self.texts(".pass .name")[0])
        self.assertEqual(self.texts("img"), [])

    def test_each_pass_is_counted_and_explained(self):
        self.inspect(IDLE)
        self.click("#steps [data-row='0']")
        [(_, background)] = self.canvas("#picture").getcolors()
        # The model is convex, so each pass has one fragment wherever it shows.
        area = sum(color != background for color in self.render(IDLE).getdata())
        for fate, verdict in [
            (3, f"It coloured {area:,} pixels."),
            (1, "All failed the stencil test, where the buffer held 3"),
            (2, "All failed ZTest Greater"),
            (3, "with Blend Zero One they left every colour as it was"),
        ]:
            self.press(Keys.DOWN)
            self.assertIn(verdict, self.text(".verdict"))
            self.assertEqual(self.texts(".counts b"), [f"{area * (each == fate):,}" for each in range(4)])
        self.assertIn("Queue 2000 (Geometry) · distance 4.000", self.text("#details"))

    def test_a_pixel_has_a_history_and_an_address(self):
        self.inspect(IDLE)
        self.click_at(self.point_of(60, 55))
        self.assertEqual(self.texts("#history .fate"), ["written", "failed stencil", "failed depth", "written"])
        color = bytes(self.render(IDLE).getpixel((60, 55))).hex()
        self.assertRegex(self.text("#history .final"), f"stencil 0 → 3.*→ #{color}")
        self.press(Keys.LEFT)
        self.click("#history [data-row='2']")
        self.open(self.browser.current_url)
        self.assertIn("pixel 59, 55", self.text("#history h2"))
        self.assertIn("pass 1", self.text("#details h3"))

    def test_the_history_tells_covering_from_blending(self):
        for options in ["", "--msaa", "--dither", "--queue Transparent --sort triangle"]:
            with self.subTest(options):
                self.inspect(f"model.obj --size 120x120 --shader layers.shader {options}")
                self.click_at(self.point_of(50, 50))
                self.assertEqual(
                    self.texts("#history .visibility"),
                    ["drawn over later", "shows through later blending", "gives the final colour"],
                )
                self.assertIn("pass 2", self.text("#history .final"))
                for row, verdict in [(1, "each is drawn over later"), (2, "Each shows through later blending")]:
                    self.click(f"#steps .row[data-row='{row}']")
                    self.assertIn(verdict, self.text(".verdict"))

    def test_an_object_behind_glass_is_not_drawn_over(self):
        self.inspect("--scene mask")
        self.browser.find_element(By.XPATH, "//*[@class='draw'][contains(., 'duck')]").click()
        self.assertIn("duck · pass 0", self.text("#details h3"))
        self.assertIn("through later blending", self.text(".verdict"))
        self.assertEqual(self.texts(".verdict.warning"), [])

    def test_2d_drawing_can_give_the_final_colour(self):
        self.inspect("--scene cutout")
        for pixel, source in [((5, 5), "Clear and 2D backdrop"), ((120, 213), "2D overlay")]:
            self.click_at(self.point_of(*pixel))
            self.assertIn(source, self.text("#history .final"))

    def test_stepping_back_and_forward_restores_the_picture(self):
        for subject, column in [
            ("--scene showcase", 55),
            ("--scene glass --frame 320", 88),
            ("model.obj --effect silhouette --msaa --dither", 55),
        ]:
            with self.subTest(subject):
                subject += " --size 120x120"
                self.inspect(subject)
                rows = len(self.texts("#steps .row"))
                self.press(Keys.UP, rows)
                self.assertIn("Clear", self.text("#details h3"))
                self.assertEqual(self.canvas("#depth").getcolors(), [(120 * 120, (0, 0, 0))])
                self.press(Keys.DOWN, rows)
                self.assert_shows("#color", subject)
                self.assert_shows("#stencil", f"{subject} --buffer stencil")
                self.click_at(self.point_of(column, 60))
                self.assertEqual(self.texts("#history .fragment .visibility")[-1], "gives the final colour")
